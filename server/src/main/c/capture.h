// The library that `clide capture` puts into a host. It forwards every OpenCL call, and leaves raw records for the Java
// package dev.clide.capture.recording, which does all the understanding.
//
// It prints nothing, handles no signal, starts no thread, keeps no file open and leaves errno as the driver left it.
// It holds its one lock only around its own tables, never around a call to the driver. What it cannot record is
// counted.
#pragma once

#define _GNU_SOURCE
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_0_APIS
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#define CL_USE_DEPRECATED_OPENCL_2_2_APIS
#include <CL/cl_icd.h>
#include <errno.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#define EXPORT __declspec(dllexport)
#else
#define EXPORT __attribute__((visibility("default")))
#endif

#define PATH_BYTES 4096
#define COUNT(array) (sizeof(array) / sizeof *(array))

static inline void restore_errno(const int *saved) { errno = *saved; }

// Undoes, at the end of the block, what the rest of the block does to errno.
#define KEEP_ERRNO __attribute__((cleanup(restore_errno), unused)) const int kept_errno = errno

typedef uintptr_t word;
typedef _Atomic uint64_t counter;

// posix.c and windows.c. Paths are UTF-8 on Windows.

void start_system(void);
void lock(void);
void unlock(void);
void sleep_a_millisecond(void);
uint64_t process_number(void);
bool variable(const char *name, char value[PATH_BYTES]);
void working_directory(char path[PATH_BYTES]);
bool append_to_file(const char *path, const void *bytes, size_t size);
// A regular file's bytes with a zero after them, to be freed. Gives its canonical path too.
char *read_file(const char *path, size_t most, size_t *size, char canonical[PATH_BYTES]);
// What is stored in the mapping reaches the file even if the process is killed.
void *map_file(const char *path, size_t size, bool create);
void unmap_file(void *mapping, size_t size);
void delete_file(const char *path);
// Copies from an address that may be invalid.
bool copy_if_readable(void *to, const void *from, size_t size);
int return_addresses(void **addresses, int most);
// The module that holds an address, and the address that its debug information uses for it.
bool module_of(const void *address, char path[PATH_BYTES], uint64_t *offset);
void *global_symbol(const char *name);

// record.c

// The start of the file `shared`, which Java makes and all of a host's processes map. See SharedCounters.java.
typedef struct {
    uint64_t launches_to_keep, data_limit, text_limit, recompile;
    counter data_used, text_used, last_number, lost_records;
} shared_header;

typedef struct {
    char *text;
    size_t size, capacity;
    bool lost;
} record;

extern shared_header *shared;

bool start_recording(void);
bool is_kernel_wanted(const char *name);
void snapshot_path(uint64_t launch, char path[PATH_BYTES]);
uint64_t hash(uint64_t seed, const void *bytes, size_t size);
// The count that all processes share for this key, 0 at first.
counter *counter_for(uint64_t key);
uint64_t new_number(void);
// Takes from a budget, unless that would exceed its limit.
bool reserve(counter *used, uint64_t limit, uint64_t amount);
record begin(const char *kind);
void put_number(record *r, const char *key, int64_t value);
void put_bytes(record *r, const char *key, const void *bytes, size_t size);
void put_text(record *r, const char *key, const char *text);
// Names a record by what it holds so far, and counts it. Only the first of equal records is worth finishing.
bool is_first(record *r, uint64_t *id);
void finish(record *r);
void discard(record *r);
void announce_process(const char *route);

// callers.c

void put_stack(record *r);
record begin_failure(const char *function, cl_int status);
// Whether the failure, as described so far, is new at this place. If so, add to it and finish it.
bool is_new_failure(record *r);
cl_int checked(const char *function, cl_int status);
// For a call that gives its status through a pointer, which may be null.
void pass_status(const char *function, cl_int status, cl_int *host_status);

// objects.c

typedef enum { PROGRAM, KERNEL, MEMORY, SAMPLER, SVM, EVENT } object_kind;
typedef struct kernel_state kernel_state;

// What is known of a handle. Read and change it only under the lock.
typedef struct object {
    struct object *chain;
    const void *handle;
    object_kind kind;
    // Tells it from earlier objects that had its handle.
    uint64_t serial;
    uint64_t references;
    union {
        struct {
            uint64_t origin, build;
            bool from_known_binary, outcome_pending;
        } program;
        kernel_state *kernel;
        struct {
            size_t size;
            cl_svm_mem_flags flags;
        } svm;
        cl_event launch_event;
    };
} object;

object *find(object_kind kind, const void *handle);
object *find_or_add(object_kind kind, const void *handle);
object *find_svm_around(const void *address);
// These three take the lock themselves.
void track(object_kind kind, const void *handle);
void track_retain(object_kind kind, const void *handle);
// If that was the host's last reference, the object is forgotten and `last` gets a copy.
bool track_release(object_kind kind, const void *handle, object *last);
void hook_objects(cl_icd_dispatch *table);

// programs.c and headers.c

uint64_t record_device(cl_device_id device);
uint64_t build_of(cl_program program);
void put_disk_headers(record *r, const char *source, const char *options);
void hook_programs(cl_icd_dispatch *table);

// kernels.c

typedef enum { UNSET, VALUE, NO_VALUE, MEMORY_OBJECT, SAMPLER_OBJECT, SVM_POINTER, RELEASED } argument_kind;

typedef struct {
    argument_kind kind;
    size_t size;
    void *bytes;
    void *handle;
    uint64_t serial;
    // For a pointer into an SVM allocation, in a copy.
    const void *svm_base;
    size_t svm_size;
    cl_svm_mem_flags svm_flags;
} argument;

struct kernel_state {
    uint64_t id;
    counter *launches, *kept, *refused;
    bool wanted, indirect_svm;
    cl_uint argument_count;
    argument arguments[];
};

// The kernel as a launch would find it now, or null for one that is unknown.
kernel_state *copy_kernel(cl_kernel kernel);
void free_kernel(kernel_state *state);
void hook_kernels(cl_icd_dispatch *table);

// snapshots.c

// One argument's memory, and where its bytes lie in each half of a launch's file.
typedef struct {
    cl_mem memory;
    const void *svm;
    bool is_image, host_may_read;
    size_t extent[3], size, position;
} region;

// Commands of which each waits for the one before. Each also waits for the host's events, since not every driver passes
// an event's failure along a chain.
typedef struct {
    cl_command_queue queue;
    // The host's events, and room for one more.
    cl_event *wait_list;
    cl_uint host_count;
    cl_event last;
    // PoCL 3.1 aborts if a command fails after its event was released, and an open user event may yet fail them all.
    bool keeps_events;
} command_chain;

// Describes each argument, and gives the distinct regions and their total size. `regions` may be null.
size_t put_arguments(record *r, const kernel_state *kernel, region *regions, size_t *region_count);
// Adds a reference that the chain now owns, or ends the chain with null.
void extend_chain(command_chain *chain, cl_event event);
cl_uint wait_count_of(const command_chain *chain);
cl_int enqueue_snapshot(command_chain *chain, const region *regions, size_t count, char *data, char *stamp);

// launches.c

void hook_launches(cl_icd_dispatch *table);

// dispatch.c

// The way to the driver.
extern cl_icd_dispatch next;

// Fills `table` with functions that record, and then call those of `target`.
void attach(const cl_icd_dispatch *target, cl_icd_dispatch *table, const char *route);
bool is_layer_of(const void *address_in_loader);
