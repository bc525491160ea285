package dev.clide.bench;

import com.google.gson.JsonObject;
import dev.clide.driver.protocol.Scratch;
import dev.clide.testing.Editor;
import dev.clide.testing.Launcher;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.Callable;

/**
 * Running an unchanged SAXPY again through the packaged server, against a PyOpenCL script with warm caches; and the
 * server's peak memory around a run on a buffer of 1 GiB. Both are on PoCL.
 */
final class RunBench {
    private static final int ROUNDS = Integer.getInteger("clide.rounds", 21);
    private static final int WARM_UPS = 3;

    /** Nobody runs again the instant that a result appears. */
    private static final int PAUSE_MILLIS = 250;

    private static final int LARGE = Integer.getInteger("clide.length", 1 << 28);

    private static final String RUN = """
            source = "saxpy.cl"
            vars = { n = %d }
            [[run]]
            global = ["n"]
            local = [256]
            [run.args]
            a = 2
            x = { length = "n", fill = "range" }
            y = { length = "n", fill = 1, expect.formula = "a * x[i] + y[i]" }
            n = "n"
            """;

    private static final String SCRIPT = """
            import numpy as np, pyopencl as cl
            platform = next(p for p in cl.get_platforms() if 'Portable' in p.name)
            context = cl.Context(platform.get_devices()[:1])
            queue = cl.CommandQueue(context)
            program = cl.Program(context, open('saxpy.cl').read()).build()
            n = 1024
            x, y, result = np.arange(n, dtype='f4'), np.ones(n, 'f4'), np.empty(n, 'f4')
            buffers = [cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=each) for each in (x, y)]
            program.saxpy(queue, (n,), (256,), np.float32(2), *buffers, np.uint32(n))
            cl.enqueue_copy(queue, result, buffers[1])
            assert np.array_equal(result, 2 * x + y)
            print(result)
            """;

    private RunBench() {}

    static void run() throws Exception {
        Launcher clide = Launcher.in(Files.createTempDirectory("run-bench"));
        Files.copy(
                Launcher.REPOSITORY.resolve("src/examples/saxpy.cl"),
                clide.folder().resolve("saxpy.cl"));
        clide.write("small.run.toml", RUN.formatted(1024));
        clide.write("large.run.toml", RUN.formatted(LARGE));
        try (Editor editor = Editor.packaged(clide).start(Editor.CAPABLE, "{}").open("saxpy.cl")) {
            double saved = medianMillis(() -> run(editor, "small.run.toml"));
            double assumed = medianMillis(() -> run(editor, "saxpy.cl"));
            double script = medianMillis(() -> script(clide));
            System.out.println(
                    "| SAXPY again | clide | PyOpenCL script | ratio | target |\n| --- | --- | --- | --- | --- |");
            String row = "| %s | %.1f ms | %.0f ms | %.3f | under 0.1 |%n";
            System.out.printf(row, "From a run file", saved, script, saved / script);
            System.out.printf(row, "With every argument assumed", assumed, script, assumed / script);

            long before = peakMebibytes(editor);
            long compared = run(editor, "large.run.toml")
                    .getAsJsonObject("outputs")
                    .getAsJsonObject("y")
                    .get("lanes")
                    .getAsLong();
            System.out.printf(
                    "%n| buffer compared | the server's peak memory before | after |%n| --- | --- | --- |%n| %d MiB | %d MiB | %d MiB |%n",
                    compared >> 18, before, peakMebibytes(editor));
        } finally {
            Scratch.delete(clide.folder());
        }
    }

    private static JsonObject run(Editor editor, String file) {
        JsonObject reply = editor.command(
                        "clide.runKernel", "uri", editor.uri(file), "kernel", "saxpy", "device", "pocl")
                .getAsJsonObject();
        JsonObject run = Editor.objects(reply.get("runs")).get(0);
        if (!run.get("status").getAsString().equals("passed")) {
            throw new AssertionError(run.get("message"));
        }
        return run;
    }

    private static Launcher.Result script(Launcher surroundings) throws Exception {
        Launcher.Result result = Launcher.run(surroundings.command().command("/usr/bin/python3", "-c", SCRIPT));
        if (result.status() != 0) {
            throw new AssertionError(result.err());
        }
        return result;
    }

    private static double medianMillis(Callable<?> work) throws Exception {
        long[] nanos = new long[ROUNDS];
        for (int round = -WARM_UPS; round < ROUNDS; round++) {
            Thread.sleep(PAUSE_MILLIS);
            long began = System.nanoTime();
            work.call();
            nanos[Math.max(0, round)] = System.nanoTime() - began;
        }
        Arrays.sort(nanos);
        return (double) nanos[ROUNDS / 2] / 1e6;
    }

    private static long peakMebibytes(Editor editor) throws IOException {
        String status =
                Files.readString(Path.of("/proc/" + editor.client.process().pid() + "/status"));
        return Long.parseLong(status.replaceFirst("(?s).*VmHWM:\\s*(\\d+).*", "$1")) >> 10;
    }
}
