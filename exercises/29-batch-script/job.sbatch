#!/bin/bash
# TODO: ask for two nodes with four tasks and four GPUs each, for at most ten minutes.

# TODO: load the modules, build census.hip, and start it once for each task.
