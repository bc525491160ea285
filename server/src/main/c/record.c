// Writes the file `records`, which all of a host's processes append to.
//
// A record is one line, `kind key=value ... .`, written in one call. Values are decimal numbers or percent-encoded
// bytes. The line break comes first and the full stop last, so a record that was cut short spoils no other.
#include "capture.h"

#define SLOTS (1u << 17)
#define MOST_PROBES 64

typedef struct {
    counter key, count;
} slot;

shared_header *shared;

static char folder[PATH_BYTES];
static char wanted_kernels[PATH_BYTES];
static const char *route_taken;
static _Atomic uint64_t process_id, announced_as;

static void path_in_folder(const char *name, char path[PATH_BYTES]) {
    if (snprintf(path, PATH_BYTES, "%s/%s", folder, name) >= PATH_BYTES) path[0] = 0;
}

bool start_recording(void) {
    char path[PATH_BYTES];
    if (!variable("CLIDE_CAPTURE", folder)) return false;
    variable("CLIDE_CAPTURE_KERNELS", wanted_kernels);
    path_in_folder("shared", path);
    shared = map_file(path, sizeof(shared_header) + SLOTS * sizeof(slot), false);
    return shared != NULL;
}

// The list has a comma on each side of each name.
bool is_kernel_wanted(const char *name) {
    size_t length = strlen(name);
    for (const char *at = wanted_kernels; (at = strchr(at, ',')); at++) {
        if (!strncmp(at + 1, name, length) && at[length + 1] == ',') return true;
    }
    return !wanted_kernels[0];
}

void snapshot_path(uint64_t launch, char path[PATH_BYTES]) {
    char name[32];
    snprintf(name, sizeof name, "%llu.bin", (unsigned long long)launch);
    path_in_folder(name, path);
}

// FNV-1a.
uint64_t hash(uint64_t seed, const void *bytes, size_t size) {
    uint64_t value = seed ^ 0xcbf29ce484222325;
    for (size_t i = 0; i < size; i++) value = (value ^ ((const unsigned char *)bytes)[i]) * 0x100000001b3;
    return value;
}

counter *counter_for(uint64_t key) {
    slot *slots = (slot *)(shared + 1);
    for (uint64_t probe = 0; probe < MOST_PROBES; probe++) {
        slot *candidate = &slots[((key ^ key >> 32) + probe) % SLOTS];
        uint64_t found = 0;
        if (atomic_compare_exchange_strong(&candidate->key, &found, key) || found == key) return &candidate->count;
    }
    // The table is full. Nothing that is counted here looks new, so nothing is recorded over and over.
    shared->lost_records++;
    static counter overflow;
    overflow = UINT32_MAX;
    return &overflow;
}

uint64_t new_number(void) { return ++shared->last_number; }

bool reserve(counter *used, uint64_t limit, uint64_t amount) {
    uint64_t before = *used;
    do {
        if (amount > limit || before > limit - amount) return false;
    } while (!atomic_compare_exchange_weak(used, &before, before + amount));
    return true;
}

static bool make_room(record *r, size_t more) {
    if (!r->lost && r->size + more > r->capacity) {
        KEEP_ERRNO;
        size_t capacity = 2 * r->size + more + 256;
        char *text = realloc(r->text, capacity);
        r->lost = !text;
        if (text) r->text = text, r->capacity = capacity;
    }
    return !r->lost;
}

static void put_raw(record *r, const char *text) {
    size_t size = strlen(text);
    if (!make_room(r, size)) return;
    memcpy(r->text + r->size, text, size);
    r->size += size;
}

record begin(const char *kind) {
    record r = {0};
    put_raw(&r, "\n");
    put_raw(&r, kind);
    return r;
}

void put_bytes(record *r, const char *key, const void *bytes, size_t size) {
    put_raw(r, " ");
    put_raw(r, key);
    put_raw(r, "=");
    for (size_t i = 0; i < size && make_room(r, 3); i++) {
        unsigned char byte = ((const unsigned char *)bytes)[i];
        if (byte > ' ' && byte < 127 && byte != '%') {
            r->text[r->size++] = (char)byte;
        } else {
            r->text[r->size++] = '%';
            r->text[r->size++] = "0123456789abcdef"[byte >> 4];
            r->text[r->size++] = "0123456789abcdef"[byte & 15];
        }
    }
}

void put_text(record *r, const char *key, const char *text) { put_bytes(r, key, text, text ? strlen(text) : 0); }

void put_number(record *r, const char *key, int64_t value) {
    char digits[24];
    snprintf(digits, sizeof digits, "%lld", (long long)value);
    put_text(r, key, digits);
}

bool is_first(record *r, uint64_t *id) {
    // The keys just after an id are those of its other counters.
    *id = hash(0, r->text, r->size) << 2;
    put_number(r, "id", (int64_t)*id);
    return (*counter_for(*id))++ == 0;
}

void discard(record *r) {
    KEEP_ERRNO;
    free(r->text);
    *r = (record){0};
}

void finish(record *r) {
    KEEP_ERRNO;
    char path[PATH_BYTES];
    // The child of a fork goes on with its parent's objects.
    if (announced_as != process_number()) announce_process(route_taken);
    put_number(r, "process", (int64_t)process_id);
    put_raw(r, " .");
    path_in_folder("records", path);
    if (r->lost || !reserve(&shared->text_used, shared->text_limit, r->size)
        || !append_to_file(path, r->text, r->size)) {
        shared->lost_records++;
    }
    discard(r);
}

void announce_process(const char *route) {
    route_taken = route;
    process_id = new_number();
    announced_as = process_number();
    record r = begin("process");
    put_number(&r, "pid", (int64_t)process_number());
    put_text(&r, "route", route);
    finish(&r);
}
