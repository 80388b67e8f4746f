// Turns a fatal signal into a report with a source line.
#pragma once

namespace hipcpu {

void catchCrashes();
/// Gives the calling thread the stack on which a stack overflow is reported.
void prepareThreadForCrashes();

/// An executor may set it, to stop with a report of its own on a bad address in a kernel.
extern void (*explainKernelCrash)(const void* address);

}  // namespace hipcpu
