// What the library needs of Windows.
#include "capture.h"

#include <windows.h>

#include <psapi.h>

#define ANY_SHARING (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)

static SRWLOCK tables = SRWLOCK_INIT;

void lock(void) { AcquireSRWLockExclusive(&tables); }

void unlock(void) { ReleaseSRWLockExclusive(&tables); }

// A loader frees its layers, and may do so before the host's last call.
void start_system(void) {
    HMODULE self;
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN, (LPCWSTR)&tables, &self);
}

void sleep_a_millisecond(void) { Sleep(1); }

uint64_t process_number(void) { return GetCurrentProcessId(); }

// Takes what a function of Windows wrote and the length that it returned.
static bool narrow(const wchar_t *wide, DWORD length, char text[PATH_BYTES]) {
    bool fits =
        length && length < PATH_BYTES && WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, PATH_BYTES, NULL, NULL);
    if (!fits) text[0] = 0;
    return fits;
}

static const wchar_t *widen(const char *text, wchar_t wide[PATH_BYTES]) {
    if (!MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, PATH_BYTES)) wide[0] = 0;
    return wide;
}

static HANDLE open_file(const char *path, DWORD access, DWORD disposition) {
    wchar_t wide[PATH_BYTES];
    return CreateFileW(widen(path, wide), access, ANY_SHARING, NULL, disposition, FILE_ATTRIBUTE_NORMAL, NULL);
}

bool variable(const char *name, char value[PATH_BYTES]) {
    wchar_t wide_name[PATH_BYTES], wide[PATH_BYTES];
    return narrow(wide, GetEnvironmentVariableW(widen(name, wide_name), wide, PATH_BYTES), value);
}

void working_directory(char path[PATH_BYTES]) {
    wchar_t wide[PATH_BYTES];
    narrow(wide, GetCurrentDirectoryW(PATH_BYTES, wide), path);
}

bool append_to_file(const char *path, const void *bytes, size_t size) {
    HANDLE file = open_file(path, FILE_APPEND_DATA, OPEN_EXISTING);
    if (file == INVALID_HANDLE_VALUE) return false;
    DWORD written = 0;
    WriteFile(file, bytes, (DWORD)size, &written, NULL);
    CloseHandle(file);
    return written == size;
}

char *read_file(const char *path, size_t most, size_t *size, char canonical[PATH_BYTES]) {
    wchar_t wide[PATH_BYTES], full[PATH_BYTES];
    if (!narrow(full, GetFullPathNameW(widen(path, wide), PATH_BYTES, full, NULL), canonical)) return NULL;
    HANDLE file = open_file(path, GENERIC_READ, OPEN_EXISTING);
    if (file == INVALID_HANDLE_VALUE) return NULL;
    LARGE_INTEGER length;
    bool fits = GetFileType(file) == FILE_TYPE_DISK && GetFileSizeEx(file, &length) && (size_t)length.QuadPart <= most;
    char *text = fits ? malloc((size_t)length.QuadPart + 1) : NULL;
    if (text) {
        DWORD read = 0;
        ReadFile(file, text, length.LowPart, &read, NULL);
        text[ *size = read] = 0;
    }
    CloseHandle(file);
    return text;
}

void *map_file(const char *path, size_t size, bool create) {
    HANDLE file = open_file(path, GENERIC_READ | GENERIC_WRITE, create ? CREATE_NEW : OPEN_EXISTING);
    if (file == INVALID_HANDLE_VALUE) return NULL;
    HANDLE section = CreateFileMappingW(file, NULL, PAGE_READWRITE, (DWORD)(size >> 32), (DWORD)size, NULL);
    void *mapping = section ? MapViewOfFile(section, FILE_MAP_WRITE, 0, 0, size) : NULL;
    if (section) CloseHandle(section);
    CloseHandle(file);
    if (!mapping && create) delete_file(path);
    return mapping;
}

void unmap_file(void *mapping, size_t size) {
    (void)size;
    UnmapViewOfFile(mapping);
}

void delete_file(const char *path) {
    wchar_t wide[PATH_BYTES];
    DeleteFileW(widen(path, wide));
}

bool copy_if_readable(void *to, const void *from, size_t size) {
    return ReadProcessMemory(GetCurrentProcess(), from, to, size, NULL);
}

int return_addresses(void **addresses, int most) { return CaptureStackBackTrace(0, (DWORD)most, addresses, NULL); }

bool module_of(const void *address, char path[PATH_BYTES], uint64_t *offset) {
    wchar_t wide[PATH_BYTES];
    HMODULE module;
    DWORD flags = GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT;
    if (!GetModuleHandleExW(flags, address, &module)) return false;
    *offset = (word)address - (word)module;
    return narrow(wide, GetModuleFileNameW(module, wide, PATH_BYTES), path);
}

void *global_symbol(const char *name) {
    HMODULE modules[512];
    DWORD bytes = 0;
    K32EnumProcessModules(GetCurrentProcess(), modules, sizeof modules, &bytes);
    for (size_t i = 0; i < bytes / sizeof *modules && i < COUNT(modules); i++) {
        void *symbol = (void *)GetProcAddress(modules[i], name);
        if (symbol) return symbol;
    }
    return NULL;
}
