// global 8; local 8; gap 2
kernel void align(global const int *scores, global int *out, int gap) {
    local int table[9][9];
    int me = get_local_id(0);
    table[0][me + 1] = -gap * (me + 1);
    table[me + 1][0] = -gap * (me + 1);
    if (me == 0) {
        table[0][0] = 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int diagonal = 0; diagonal < 15; diagonal++) {
        int column = diagonal - me;
        if (column >= 0 && column < 8) {
            int skip = max(table[me][column + 1], table[me + 1][column]) - gap;
            table[me + 1][column + 1] = max(skip, table[me][column] + scores[me * 8 + column]);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    for (int row = 0; row < 8; row++) {
        out[row * 8 + me] = table[row + 1][me + 1];
    }
}
