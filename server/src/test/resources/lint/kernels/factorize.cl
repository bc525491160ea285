// global 8; local 8
#define N 8

kernel void factorize(global float *matrix) {
    local float block[N][N];
    int me = get_local_id(0);
    for (int i = 0; i < N; i++) {
        block[i][me] = matrix[i * N + me];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int pivot = 0; pivot < N - 1; pivot++) {
        if (me > pivot) {
            block[me][pivot] /= block[pivot][pivot];
            for (int j = pivot + 1; j < N; j++) {
                block[me][j] -= block[me][pivot] * block[pivot][j];
            }
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    for (int i = 0; i < N; i++) {
        matrix[i * N + me] = block[i][me];
    }
}
