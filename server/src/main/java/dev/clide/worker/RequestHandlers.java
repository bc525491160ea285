package dev.clide.worker;

import com.google.gson.JsonElement;
import dev.clide.device.pool.DaemonThreads;
import dev.clide.device.pool.WorkerCommandLine;
import dev.clide.device.protocol.BinaryRequest;
import dev.clide.device.protocol.BuildRequest;
import dev.clide.device.protocol.ListRequest;
import dev.clide.device.protocol.OpenRequest;
import dev.clide.device.protocol.RequestContext;
import dev.clide.device.protocol.WorkerMessage;
import dev.clide.device.protocol.WorkerRequest;
import dev.clide.run.execute.GuardProber;
import dev.clide.run.execute.PlanExecutor;
import dev.clide.run.execute.RetainedOutputs;
import dev.clide.run.execute.WriteProber;
import dev.clide.run.plan.DevicePeak;
import dev.clide.run.plan.GuardProbe;
import dev.clide.run.plan.Plan;
import dev.clide.run.plan.PlanWarmUp;
import dev.clide.run.plan.WriteProbe;
import dev.clide.run.simulate.BuiltinExecution;
import dev.clide.run.simulate.CountRequest;
import dev.clide.run.simulate.WatchRequest;
import dev.clide.run.view.OutputExportRequest;
import dev.clide.run.view.OutputViewRequest;
import dev.clide.status.Failure;
import dev.clide.worker.opencl.BuildArtifacts;
import dev.clide.worker.opencl.OpenClBackend;
import dev.clide.worker.opencl.OpenClContext;
import dev.clide.worker.opencl.PlatformQueries;
import dev.clide.worker.opencl.ProgramBuilder;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** Which code answers which request. */
final class RequestHandlers {
    /** A worker of the built-in device loads no driver, and no class of JOCL. */
    private static final boolean IS_BUILTIN = Boolean.getBoolean(WorkerCommandLine.BUILTIN);

    private static final Map<String, Entry<?, ?>> BY_NAME = new HashMap<>();

    static {
        register(OutputViewRequest.class, (request, exchange) -> RetainedOutputs.answer(request));
        register(OutputExportRequest.class, RetainedOutputs::export);
        if (IS_BUILTIN) {
            registerSimulator();
        } else {
            registerDriver(new OpenClContext());
        }
    }

    private static void registerSimulator() {
        register(OpenRequest.class, (request, exchange) -> true);
        register(WatchRequest.class, WatchRequest::answer);
        register(CountRequest.class, CountRequest::answer);
        register(BuildRequest.class, (request, exchange) -> BuiltinExecution.build(request));
        register(
                Plan.class,
                (plan, exchange) ->
                        BuiltinExecution.answer(plan, Objects.requireNonNull(plan.simulation()), exchange, System.out));
    }

    private static void registerDriver(OpenClContext session) {
        register(ListRequest.class, (request, exchange) -> list());
        register(OpenRequest.class, (request, exchange) -> session.open(request));
        register(BuildRequest.class, (request, exchange) -> ProgramBuilder.handle(request, session));
        register(BinaryRequest.class, (request, exchange) -> BuildArtifacts.binary(request, session, exchange));
        register(Plan.class, (plan, exchange) -> PlanExecutor.answer(plan, exchange, new OpenClBackend(session, plan)));
        register(
                GuardProbe.class,
                (probe, exchange) -> GuardProber.answer(probe, exchange, new OpenClBackend(session, probe.plan())));
        register(
                WriteProbe.class,
                (probe, exchange) -> WriteProber.answer(probe, exchange, new OpenClBackend(session, probe.plan())));
        register(DevicePeak.Measurement.class, (request, exchange) -> PeakBenchmark.measure(session));
    }

    /** The parent is still reading the kernel, so the wait for its plan is put to use. */
    private static ListRequest.Reply list() throws Failure {
        ListRequest.Reply devices = PlatformQueries.list();
        if (Boolean.getBoolean(WorkerCommandLine.RUNS)) {
            DaemonThreads.start("warm-up", PlanWarmUp::run);
        }
        return devices;
    }

    interface Handler<Q, R> {
        R handle(Q request, RequestContext exchange) throws Failure, IOException;
    }

    private record Entry<Q, R>(Class<Q> type, Handler<Q, R> handler) {
        R handle(JsonElement body, RequestContext exchange) throws Failure, IOException {
            return handler.handle(WorkerMessage.GSON.fromJson(body, type), exchange);
        }
    }

    private RequestHandlers() {}

    private static <R, Q extends WorkerRequest<R>> void register(Class<Q> type, Handler<Q, R> handler) {
        BY_NAME.put(type.getSimpleName(), new Entry<>(type, handler));
    }

    static Object dispatch(WorkerMessage request, RequestContext exchange) throws Failure, IOException {
        return Objects.requireNonNull(BY_NAME.get(request.name()), request.name())
                .handle(request.body(), exchange);
    }
}
