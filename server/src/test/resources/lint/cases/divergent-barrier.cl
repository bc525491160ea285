#define SYNC() barrier(CLK_LOCAL_MEM_FENCE)

kernel void someOfTheGroup(global int *a) {
    local int held[8];
    size_t me = get_local_id(0);
    held[me] = a[me];
    if (me < 4) {
        SYNC(); // expect divergent-barrier: work-item 0 reaches this barrier but work-item 4 does not
        a[me] = held[7 - me];
        SYNC();
    }
}

kernel void earlyExit(global int *a, int n) {
    if (get_global_id(0) >= n) {
        return;
    }
    SYNC(); // expect divergent-barrier: work-item 0 reaches this barrier but work-item 3 does not, when `n` is 3
}

kernel void allButTheLast() {
    if (get_global_id(0) < get_global_size(0) - 1) {
        SYNC(); // expect divergent-barrier: work-item 0 reaches this barrier but work-item 63 does not, in the last group
    }
}

kernel void unevenLoop() {
    for (int i = get_local_id(0); i < 1000; i += 64) {
        SYNC(); // expect divergent-barrier: work-item 0 reaches this barrier more often than work-item 62
    }
}

kernel void evenLoop() {
    for (int i = get_local_id(0); i < 4 * get_local_size(0); i += get_local_size(0)) {
        SYNC();
    }
}

kernel void skipsAPass() {
    for (int i = 0; i < 4; i++) {
        if (get_local_id(0) == i) {
            continue;
        }
        SYNC(); // expect divergent-barrier: work-item 1 reaches this barrier but work-item 0 does not
    }
}

kernel void leavesByData(global const float *x) {
    for (int i = 0; i < 4; i++) {
        if (x[get_global_id(0)] < i) {
            break;
        }
        SYNC(); // expect divergent-barrier: data that differ between work-items decide which of them reach this barrier
    }
}

kernel void throughAVariable() {
    int rounds = 1;
    if (get_local_id(0) & 1) {
        rounds = 2;
    }
    while (rounds--) {
        SYNC(); // expect divergent-barrier: work-item 1 reaches this barrier more often than work-item 0
    }
}

kernel void inASwitch() {
    switch (get_local_id(0)) {
        case 0:
            break;
        default:
            SYNC(); // expect divergent-barrier: work-item 1 reaches this barrier but work-item 0 does not
    }
}

void waitForAll() {
    SYNC(); // expect divergent-barrier: work-item 0 reaches this barrier but work-item 1 does not
}

bool isLeader() {
    return get_local_id(0) == 0;
}

kernel void throughHelpers() {
    if (isLeader()) {
        waitForAll();
    }
}

kernel void collective(global int *a) {
    int me = get_local_id(0);
    if (me > 0) {
        a[me] = work_group_scan_inclusive_add(me); // expect divergent-barrier: work-item 1 reaches `work_group_scan_inclusive_add` but work-item 0 does not
    }
}

kernel void uniformConditions(global const int *sizes, int n) {
    if (get_group_id(0) >= n || sizes[get_group_id(0)] == 0) {
        return;
    }
    for (int i = 0; i < sizes[0]; i++) {
        SYNC();
    }
    if (get_global_id(0) / get_local_size(0) < n && work_group_reduce_max(sizes[get_global_id(0)]) > 0) {
        SYNC();
    }
    if (get_global_id(0) - get_local_id(0) < n) {
        SYNC();
    }
}

kernel void meetsAgain(global int *a) {
    int me = get_local_id(0);
    for (int i = 0; i < me; i++) {
        if (a[me] == i) {
            break;
        }
    }
    SYNC();
}

kernel __attribute__((reqd_work_group_size(16, 1, 1))) void alwaysTrue() {
    if (get_local_id(0) < 16 && get_local_id(1) == 0) {
        SYNC();
    }
}
