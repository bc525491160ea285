package dev.clide.simulator.builtin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clide.run.simulate.LaunchRanges;
import dev.clide.testing.Need;
import dev.clide.testing.Needs;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Atomics, copies and group functions. Each expression has 64 results, in a row of the output. */
@Needs({Need.POCL, Need.INTEL, Need.OCLGRIND})
class GroupBuiltinsAgainstDriversIT {
    private static final List<String> TYPES = List.of("int", "uint", "long", "ulong", "float", "double");

    @TempDir
    Path folder;

    /** {@code v} is a small number of either sign, and {@code t} is local memory. */
    private List<String> disagreements(String device, String attribute, List<String> rows) throws Exception {
        StringBuilder source = new StringBuilder(
                        "kernel " + attribute + " void k(global int *in, global long *out) {\n")
                .append("int l = get_local_id(0), v = in[l]; local long t[64]; event_t e;\n");
        for (int row = 0; row < rows.size(); row++) {
            source.append("out[%d + l] = %s;\n".formatted(64 * row, rows.get(row)));
        }
        return DriverComparison.disagreements(folder, device, source + "}\n", """
                std = "CL3.0"
                global = [64]
                local = [64]
                args.in = { length = 256, fill = "random", min = -9, max = 9, access = "read" }
                args.out = { length = %d, OUTPUT(out, 0) }
                """.formatted(64 * rows.size()));
    }

    private static String bits(String type, String value) {
        return type.equals("float")
                ? "as_int(" + value + ")"
                : type.equals("double") ? "as_long(" + value + ")" : value;
    }

    @Test
    void atomicsAndCopiesAgreeWithPocl() throws Exception {
        List<String> rows = new ArrayList<>();
        for (String type : TYPES) {
            List<String> calls = new ArrayList<>(List.of(
                    "atomic_exchange(a, 5)",
                    "(atomic_store_explicit(a, 6, memory_order_release), atomic_load(a))",
                    "atomic_compare_exchange_strong(a, &x, 4) + 2 * x"));
            if (TYPES.indexOf(type) < 4) {
                String prefix = type.endsWith("int") ? "atomic_" : "atom_";
                for (String operator : List.of("add", "sub", "min", "max", "and", "or", "xor")) {
                    calls.add(prefix + operator + "(p, (T) in[64 + l])");
                    calls.add("atomic_fetch_" + operator + "(a, (T) in[64 + l])");
                }
                Stream.of("inc(p)", "dec(p)", "xchg(p, 3)", "cmpxchg(p, -2, 3)")
                        .forEach(call -> calls.add(prefix + call));
            }
            for (String call : calls) {
                rows.add("""
                        ({ local T *p = (local T *) (t + l); local atomic_T *a = (local atomic_T *) p; T x = -2;
                           *p = v % 3; T old = CALL; (long) old * 1000 + (long) *p; })""".replace("CALL", call).replace("T", type));
            }
        }
        String sync = "barrier(CLK_LOCAL_MEM_FENCE);";
        for (String copy : List.of(
                "async_work_group_copy((local int3 *) t, (global int3 *) in, 32, 0)",
                "async_work_group_strided_copy((local short *) t, (global short *) in, 256, 2, 0)")) {
            rows.add("({ %s e = %s; wait_group_events(1, &e); (int) t[63 - l]; })".formatted(sync, copy));
        }
        assertThat(disagreements("pocl", "", rows)).isEmpty();
    }

    @Test
    void groupFunctionsAgreeWithIntel() throws Exception {
        List<String> rows = new ArrayList<>();
        for (String scope : List.of("work_group_", "sub_group_")) {
            for (String type : TYPES) {
                for (String form : List.of("reduce_", "scan_inclusive_", "scan_exclusive_")) {
                    for (String operator : List.of("add", "min", "max")) {
                        rows.add(bits(type, scope + form + operator + "((" + type + ") v)"));
                    }
                }
            }
            Stream.of("all(v < 9)", "all(l < 40)", "any(l == 40)", "any(0)")
                    .forEach(call -> rows.add("!" + scope + call));
        }
        rows.addAll(List.of(
                "sub_group_broadcast(v, 5)",
                "intel_sub_group_shuffle(v, l * 7 % 32)",
                "intel_sub_group_shuffle_xor((int2) (l, v), 5).y",
                "intel_sub_group_shuffle_up(v, l, 3)",
                "intel_sub_group_shuffle_down(v, l, 3)",
                "intel_sub_group_block_read2((global uint *) in).y",
                "sub_group_shuffle(v, l * 7 % 32)",
                "sub_group_shuffle_xor(v, 9)",
                "({ int s = sub_group_shuffle_up(v, 2); l % 32 < 2 ? 0 : s; })",
                "({ int s = sub_group_shuffle_down(v, 2); l % 32 > 29 ? 0 : s; })",
                "sub_group_ballot(v > 0).x",
                "sub_group_ballot_bit_count((uint4) v)",
                "sub_group_ballot_inclusive_scan((uint4) v)",
                "sub_group_ballot_exclusive_scan((uint4) v)",
                "sub_group_ballot_find_lsb((uint4) (v | 64))",
                "sub_group_ballot_find_msb((uint4) (v | 64))",
                "!sub_group_ballot_bit_extract((uint4) v, l % 5)",
                "!sub_group_inverse_ballot((uint4) 0x1234)"));
        Stream.of("eq", "ge", "gt", "le", "lt").forEach(mask -> rows.add("get_sub_group_" + mask + "_mask().x"));
        String attribute = "__attribute__((intel_reqd_sub_group_size(" + LaunchRanges.SUB_GROUP_SIZE + ")))";
        assertThat(disagreements("intel", attribute, rows)).isEmpty();
    }
}
