#include "backends/sim/loader/code_object.h"

#include <elf.h>
#include <sys/mman.h>

#include <algorithm>

#include "backends/sim/loader/bytes.h"

namespace hipsim {
namespace {

constexpr u32 kMachineGfx906 = 0x2f;
constexpr u32 kMachineGfx90a = 0x3f;
constexpr u32 kMetadataNote = 32;
constexpr u64 kLargestImage = u64{16} << 30;
constexpr u64 kPageBytes = 4096;

enum Relocation : u32 { kNone = 0, kLow32 = 1, kHigh32 = 2, kAbsolute64 = 3, kRelative64 = 13 };

Elf64_Ehdr headerOf(std::string_view file) {
  const auto header = recordAt<Elf64_Ehdr>(file, 0);
  if (!file.starts_with(ELFMAG) || header.e_machine != EM_AMDGPU)
    throw LoadError("it is not a code object for an AMD GPU");
  return header;
}

template <typename Record>
std::vector<Record> recordsIn(std::string_view bytes) {
  std::vector<Record> records(bytes.size() / sizeof(Record));
  for (std::size_t i = 0; i < records.size(); ++i)
    records[i] = recordAt<Record>(bytes, i * sizeof(Record));
  return records;
}

std::vector<Elf64_Phdr> segmentsOf(std::string_view file) {
  const Elf64_Ehdr header = headerOf(file);
  return recordsIn<Elf64_Phdr>(slice(file, header.e_phoff, header.e_phnum * sizeof(Elf64_Phdr)));
}

Elf64_Shdr sectionAt(std::string_view file, u64 index) {
  return recordAt<Elf64_Shdr>(file,
                              recordAt<Elf64_Ehdr>(file, 0).e_shoff + index * sizeof(Elf64_Shdr));
}

std::string_view contentsOf(std::string_view file, const Elf64_Shdr& section) {
  return slice(file, section.sh_offset, section.sh_size);
}

u64 alignedTo(u64 value, u64 step) { return (value + step - 1) / step * step; }

}  // namespace

std::string processorOf(std::string_view file) {
  const u32 machine = headerOf(file).e_flags & 0xff;
  if (machine == kMachineGfx906) return nameOf(Target::Gfx906);
  if (machine == kMachineGfx90a) return nameOf(Target::Gfx90a);
  return "the GPU with ELF machine number " + std::to_string(machine);
}

std::string_view sectionNamed(std::string_view file, std::string_view name) try {
  const auto header = recordAt<Elf64_Ehdr>(file, 0);
  const std::string_view names = contentsOf(file, sectionAt(file, header.e_shstrndx));
  for (unsigned i = 0; i < header.e_shnum; ++i) {
    const Elf64_Shdr section = sectionAt(file, i);
    if (textAt(names, section.sh_name) == name) return contentsOf(file, section);
  }
  return {};
} catch (const LoadError&) {
  return {};
}

u64 elfFileSize(std::string_view file) {
  const Elf64_Ehdr header = headerOf(file);
  u64 size = header.e_shoff + header.e_shnum * sizeof(Elf64_Shdr);
  for (unsigned i = 0; i < header.e_shnum; ++i) {
    const Elf64_Shdr section = sectionAt(file, i);
    if (section.sh_type != SHT_NOBITS) size = std::max(size, section.sh_offset + section.sh_size);
  }
  return size;
}

CodeObject::CodeObject(std::string_view file)
    : target_(processorOf(file) == nameOf(Target::Gfx906) ? Target::Gfx906 : Target::Gfx90a),
      version_(headerOf(file).e_ident[EI_ABIVERSION] + 2) {
  if (processorOf(file) != nameOf(target_)) throw LoadError("it is for " + processorOf(file));
  if (version_ < 3 || version_ > 6) {
    throw LoadError("it is a code object of version " + std::to_string(version_) +
                    ", and hipsim knows versions 3 to 6");
  }
  if (headerOf(file).e_type != ET_DYN) throw LoadError("it has not been linked");
  loadSegments(file);
  readSections(file);
  readKernels(file);
}

void CodeObject::Unmap::operator()(char* memory) const { munmap(memory, bytes); }

char* CodeObject::inImage(u64 offset, u64 bytes) const {
  slice({image().data(), image().size()}, offset, bytes);
  return image_.get() + offset;
}

void CodeObject::loadSegments(std::string_view file) {
  std::vector<Elf64_Phdr> segments = segmentsOf(file);
  std::erase_if(segments, [](const Elf64_Phdr& segment) { return segment.p_type != PT_LOAD; });
  u64 end = 0;
  for (const Elf64_Phdr& segment : segments) {
    if (segment.p_vaddr > kLargestImage || segment.p_memsz > kLargestImage)
      throw LoadError("it is damaged: a segment's size is impossible");
    end = std::max(end, segment.p_vaddr + segment.p_memsz);
  }
  // The spare page takes a scalar load that the compiler widened past the last variable.
  const u64 bytes = alignedTo(end, kPageBytes) + kPageBytes;
  void* const memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                            MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED) throw LoadError("there is not enough memory for its variables");
  image_ = {static_cast<char*>(memory), Unmap{bytes}};

  for (const Elf64_Phdr& segment : segments) {
    const std::string_view contents = slice(file, segment.p_offset, segment.p_filesz);
    char* const place = inImage(segment.p_vaddr, contents.size());
    contents.copy(place, contents.size());
    if ((segment.p_flags & PF_X) != 0 && segment.p_vaddr % 4 == 0)
      code_ = {reinterpret_cast<const u32*>(place), contents.size() / 4};
  }
}

void CodeObject::readSections(std::string_view file) {
  const auto linkedTo = [&](const Elf64_Shdr& section) { return sectionAt(file, section.sh_link); };
  for (unsigned i = 0; i < headerOf(file).e_shnum; ++i) {
    const Elf64_Shdr section = sectionAt(file, i);
    if (section.sh_type == SHT_DYNSYM || section.sh_type == SHT_SYMTAB) {
      readSymbols(file, contentsOf(file, section), contentsOf(file, linkedTo(section)));
    } else if (section.sh_type == SHT_RELA && (section.sh_flags & SHF_ALLOC) != 0) {
      relocate(contentsOf(file, section), contentsOf(file, linkedTo(section)),
               contentsOf(file, linkedTo(linkedTo(section))));
    }
  }
}

void CodeObject::readSymbols(std::string_view file, std::string_view table,
                             std::string_view names) {
  for (const Elf64_Sym& symbol : recordsIn<Elf64_Sym>(table)) {
    const unsigned type = ELF64_ST_TYPE(symbol.st_info);
    if ((type != STT_OBJECT && type != STT_FUNC) || symbol.st_shndx == SHN_UNDEF ||
        symbol.st_shndx >= SHN_LORESERVE)
      continue;
    const bool isConstant = (sectionAt(file, symbol.st_shndx).sh_flags & SHF_WRITE) == 0;
    symbols_.emplace(textAt(names, symbol.st_name),
                     Symbol{inImage(symbol.st_value, symbol.st_size), symbol.st_size,
                            type == STT_FUNC, isConstant});
  }
}

void CodeObject::relocate(std::string_view relocations, std::string_view table,
                          std::string_view names) {
  for (const Elf64_Rela& relocation : recordsIn<Elf64_Rela>(relocations)) {
    const u32 type = ELF64_R_TYPE(relocation.r_info);
    if (type == kNone) continue;
    u64 value = reinterpret_cast<u64>(image_.get());
    if (type != kRelative64) {
      const auto symbol =
          recordAt<Elf64_Sym>(table, ELF64_R_SYM(relocation.r_info) * sizeof(Elf64_Sym));
      if (symbol.st_shndx == SHN_UNDEF && ELF64_ST_BIND(symbol.st_info) != STB_WEAK) {
        throw LoadError("it needs " + std::string(textAt(names, symbol.st_name)) +
                        ", which it does not define");
      }
      if (symbol.st_shndx == SHN_UNDEF || symbol.st_shndx == SHN_ABS) value = 0;
      value += symbol.st_value;
    }
    value += relocation.r_addend;
    if (type == kHigh32) value >>= 32;
    if (type > kAbsolute64 && type != kRelative64)
      throw LoadError("it has a relocation of the unknown type " + std::to_string(type));
    const u64 bytes = type == kLow32 || type == kHigh32 ? 4 : 8;
    std::memcpy(inImage(relocation.r_offset, bytes), &value, bytes);
  }
}

std::vector<KernelMetadata> metadataOf(std::string_view file) {
  std::vector<KernelMetadata> kernels;
  for (const Elf64_Phdr& segment : segmentsOf(file)) {
    if (segment.p_type != PT_NOTE) continue;
    const std::string_view notes = slice(file, segment.p_offset, segment.p_filesz);
    for (u64 at = 0; at < notes.size();) {
      const auto note = recordAt<Elf64_Nhdr>(notes, at);
      const u64 contents = at + sizeof note + alignedTo(note.n_namesz, 4);
      at = contents + alignedTo(note.n_descsz, 4);
      if (note.n_type != kMetadataNote) continue;
      for (KernelMetadata& metadata : readMetadata(slice(notes, contents, note.n_descsz)))
        kernels.push_back(std::move(metadata));
    }
  }
  return kernels;
}

void CodeObject::readKernels(std::string_view file) {
  for (KernelMetadata& metadata : metadataOf(file)) {
    const Symbol* const symbol = findSymbol(metadata.descriptorSymbol);
    if (!symbol) throw LoadError("it is damaged: " + metadata.name + " has no descriptor");
    const auto descriptor = recordAt<KernelDescriptor>({symbol->address, symbol->bytes}, 0);
    const u64 entry = reinterpret_cast<u64>(symbol->address) + descriptor.entryOffset;
    kernels_.push_back({std::move(metadata), descriptor, entry});
  }
}

const CodeObject::Symbol* CodeObject::findSymbol(std::string_view name) const {
  const auto found = symbols_.find(name);
  return found == symbols_.end() ? nullptr : &found->second;
}

}  // namespace hipsim
