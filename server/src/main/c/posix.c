// What the library needs of Linux.
#include "capture.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <fcntl.h>
#include <link.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <time.h>
#include <unistd.h>

static pthread_mutex_t tables = PTHREAD_MUTEX_INITIALIZER;

void lock(void) { pthread_mutex_lock(&tables); }

void unlock(void) { pthread_mutex_unlock(&tables); }

void start_system(void) { pthread_atfork(lock, unlock, unlock); }

void sleep_a_millisecond(void) { nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL); }

uint64_t process_number(void) { return (uint64_t)getpid(); }

bool variable(const char *name, char value[PATH_BYTES]) {
    const char *found = secure_getenv(name);
    if (!found || snprintf(value, PATH_BYTES, "%s", found) >= PATH_BYTES) value[0] = 0;
    return value[0];
}

static void executable_path(char path[PATH_BYTES]) {
    ssize_t length = readlink("/proc/self/exe", path, PATH_BYTES - 1);
    path[length < 0 ? 0 : length] = 0;
}

void working_directory(char path[PATH_BYTES]) {
    if (!getcwd(path, PATH_BYTES)) path[0] = 0;
}

// Growing a file past `ulimit -f` would send the host SIGXFSZ.
static bool may_grow(int file, size_t more) {
    struct rlimit limit;
    struct stat status;
    return !getrlimit(RLIMIT_FSIZE, &limit) && !fstat(file, &status) && (rlim_t)status.st_size + more <= limit.rlim_cur;
}

bool append_to_file(const char *path, const void *bytes, size_t size) {
    int file = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    if (file < 0) return false;
    bool written = may_grow(file, size) && write(file, bytes, size) == (ssize_t)size;
    close(file);
    return written;
}

char *read_file(const char *path, size_t most, size_t *size, char canonical[PATH_BYTES]) {
    struct stat status;
    if (stat(path, &status) || !S_ISREG(status.st_mode) || (size_t)status.st_size > most
        || !realpath(path, canonical)) {
        return NULL;
    }
    FILE *file = fopen(path, "re");
    if (!file) return NULL;
    char *text = malloc((size_t)status.st_size + 1);
    if (text) text[ *size = fread(text, 1, (size_t)status.st_size, file)] = 0;
    fclose(file);
    return text;
}

void *map_file(const char *path, size_t size, bool create) {
    int file = open(path, O_RDWR | O_CLOEXEC | (create ? O_CREAT | O_EXCL : 0), 0600);
    if (file < 0) return NULL;
    // Without its blocks, a store to the mapping would send the host SIGBUS on a full disk.
    bool backed = create ? may_grow(file, size) && !posix_fallocate(file, 0, (off_t)size)
                         : lseek(file, 0, SEEK_END) == (off_t)size;
    void *mapping = backed ? mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0) : MAP_FAILED;
    close(file);
    if (mapping == MAP_FAILED && create) unlink(path);
    return mapping == MAP_FAILED ? NULL : mapping;
}

void unmap_file(void *mapping, size_t size) { munmap(mapping, size); }

void delete_file(const char *path) { unlink(path); }

bool copy_if_readable(void *to, const void *from, size_t size) {
    struct iovec local = {to, size}, remote = {(void *)from, size};
    return syscall(SYS_process_vm_readv, (long)getpid(), &local, 1L, &remote, 1L, 0L) == (long)size;
}

int return_addresses(void **addresses, int most) { return backtrace(addresses, most); }

bool module_of(const void *address, char path[PATH_BYTES], uint64_t *offset) {
    Dl_info symbol;
    struct link_map *module;
    if (!dladdr1(address, &symbol, (void **)&module, RTLD_DL_LINKMAP)) return false;
    *offset = (word)address - module->l_addr;
    if (module->l_name[0]) return realpath(module->l_name, path);
    executable_path(path);
    return true;
}

void *global_symbol(const char *name) {
    void *symbol = dlsym(RTLD_DEFAULT, name);
    if (!symbol) dlerror();
    return symbol;
}
