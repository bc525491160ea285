package dev.clide.dap;

import com.google.gson.Gson;
import com.google.gson.JsonDeserializer;
import com.google.gson.ToNumberPolicy;
import dev.clide.language.syntax.LargeStack;
import dev.clide.status.Failure;
import java.io.BufferedInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.eclipse.lsp4j.debug.RestartArguments;
import org.eclipse.lsp4j.debug.services.IDebugProtocolClient;
import org.eclipse.lsp4j.jsonrpc.RemoteEndpoint;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.debug.DebugLauncher;
import org.eclipse.lsp4j.jsonrpc.json.JsonRpcMethod;
import org.eclipse.lsp4j.jsonrpc.messages.Message;
import org.eclipse.lsp4j.jsonrpc.messages.RequestMessage;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.jsonrpc.services.ServiceEndpoints;

/** One conversation with a debugger's client. Its requests are answered one at a time, in the order in which they came. */
public final class DebugServer {

    private DebugServer() {}

    public static void serveStandardStreams() {
        // A stray print would break the protocol.
        System.setOut(System.err);
        serve(new FileInputStream(FileDescriptor.in), new FileOutputStream(FileDescriptor.out));
    }

    /** Serves until the client disconnects or closes the input. */
    public static void serve(InputStream in, OutputStream out) {
        ExecutorService requests = thread("requests");
        ExecutorService reader = thread("reader");
        ExecutorService moves = thread("moves");
        CompletableFuture<Void> ended = new CompletableFuture<>();
        DebugAdapter adapter = new DebugAdapter(requests, moves, () -> ended.complete(null));
        var launcher = new DebugLauncher.Builder<IDebugProtocolClient>()
                .setLocalService(adapter)
                .setRemoteInterface(IDebugProtocolClient.class)
                .setInput(new BufferedInputStream(in))
                .setOutput(out)
                .setExecutorService(reader)
                .setExceptionHandler(DebugServer::describe)
                // A launch's numbers go on as they were written, so that 8 does not become 8.0.
                .configureGson(gson -> gson.setObjectToNumberStrategy(ToNumberPolicy.LAZILY_PARSED_NUMBER)
                        .registerTypeAdapter(RestartArguments.class, (JsonDeserializer<RestartArguments>)
                                (json, type, context) -> new RestartRequest(json)))
                .wrapMessages(consumer -> consumer instanceof RemoteEndpoint
                        ? message -> requests.execute(() -> {
                            consumer.consume(withArguments(message));
                            adapter.responded();
                        })
                        : consumer)
                .create();
        adapter.connect(launcher.getRemoteProxy());
        var unused = launcher.startListening();
        reader.execute(() -> requests.execute(() -> ended.complete(null)));
        ended.join();
        CompletableFuture.runAsync(adapter::close, requests).join();
        List.of(reader, moves, requests).forEach(ExecutorService::shutdown);
    }

    /** A request without arguments gets empty ones, so that its answer can say what is missing. */
    private static Message withArguments(Message message) {
        if (message instanceof RequestMessage request
                && request.getParams() == null
                && !"threads".equals(request.getMethod())) {
            JsonRpcMethod method =
                    ServiceEndpoints.getSupportedMethods(DebugAdapter.class).get(request.getMethod());
            if (method != null && method.getParameterTypes().length == 1) {
                request.setParams(new Gson().fromJson("{}", method.getParameterTypes()[0]));
            }
        }
        return message;
    }

    private static ResponseError describe(Throwable thrown) {
        Throwable cause = thrown;
        while (!(cause instanceof Failure) && cause.getCause() != null) {
            cause = cause.getCause();
        }
        boolean isUnknown = cause instanceof ResponseErrorException refused
                && refused.getResponseError().getCode() == ResponseErrorCode.MethodNotFound.getValue();
        String message = isUnknown || cause instanceof UnsupportedOperationException
                ? "clide's debugger does not support this request"
                : (cause instanceof Failure failure ? failure : Failure.internal(cause)).getMessage();
        return new ResponseError(ResponseErrorCode.RequestFailed, message, null);
    }

    /** It can run the front end, never keeps the process alive, and drops what comes after its end. */
    private static ExecutorService thread(String name) {
        ThreadFactory factory = work -> LargeStack.daemon(name, work);
        return new ThreadPoolExecutor(
                1,
                1,
                0,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(),
                factory,
                new ThreadPoolExecutor.DiscardPolicy());
    }
}
