# gpudeps quotes its arguments for the shell, which is what runs a recipe.
NCCL_CFLAGS := $(shell gpudeps flags nccl 2.18 --cflags)
NCCL_LIBS := $(shell gpudeps flags nccl 2.18 --libs)
ifeq ($(NCCL_LIBS),)
$(error gpudeps found no NCCL that fits)
endif

version: version.c
	$(CC) $(NCCL_CFLAGS) $(CFLAGS) $< -o $@ $(NCCL_LIBS)
