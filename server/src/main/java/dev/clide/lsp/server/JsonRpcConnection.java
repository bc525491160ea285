package dev.clide.lsp.server;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import dev.clide.ide.RequestRefusedException;
import dev.clide.report.JsonOutput;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.eclipse.lsp4j.jsonrpc.Endpoint;
import org.eclipse.lsp4j.jsonrpc.MessageIssueException;
import org.eclipse.lsp4j.jsonrpc.RemoteEndpoint;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.json.JsonRpcMethod;
import org.eclipse.lsp4j.jsonrpc.json.MessageJsonHandler;
import org.eclipse.lsp4j.jsonrpc.json.StreamMessageConsumer;
import org.eclipse.lsp4j.jsonrpc.json.StreamMessageProducer;
import org.eclipse.lsp4j.jsonrpc.messages.NotificationMessage;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseMessage;
import org.eclipse.lsp4j.jsonrpc.validation.ReflectiveMessageValidator;
import org.jspecify.annotations.Nullable;

/**
 * JSON-RPC with the editor. Methods are registered by hand: LSP4J's launcher would reflect over the whole protocol
 * before the first reply, and would go deaf after a stack overflow in a handler.
 *
 * <p>Handlers are called in order on the thread that reads, so one that takes time returns an unfinished future.
 */
public final class JsonRpcConnection {
    private static final String ANY_QUESTION = "$/question";
    private static final int MAX_MESSAGE_BYTES = 64 << 20;

    private enum Phase {
        NEW,
        SERVING,
        SHUT_DOWN
    }

    private final Map<String, JsonRpcMethod> methods = new HashMap<>();
    private final Map<String, List<Function<Object, @Nullable CompletableFuture<?>>>> requests = new HashMap<>();
    private final Map<String, Consumer<Object>> notifications = new HashMap<>();
    private final MessageJsonHandler json =
            new MessageJsonHandler(methods, gson -> gson.registerTypeAdapterFactory(new JsonOutput()));
    private final StreamMessageConsumer output;
    private final RemoteEndpoint remote;
    private volatile Phase phase = Phase.NEW;

    public JsonRpcConnection(OutputStream out) {
        output = new StreamMessageConsumer(new BufferedOutputStream(out, 1 << 16), json);
        remote = new RemoteEndpoint(output, new Dispatch(), JsonRpcConnection::toResponseError);
        remote.setJsonHandler(json);
        // LSP4J drops an answer whose type it does not know, so each is taken to answer this one method.
        methods.put(ANY_QUESTION, JsonRpcMethod.request(ANY_QUESTION, JsonElement.class));
        json.setMethodProvider(id -> ANY_QUESTION);
        // It would warn of each cancellation that crosses its reply, and of each message to an editor that has left.
        Logger.getLogger(RemoteEndpoint.class.getName()).setLevel(Level.SEVERE);
    }

    /** A handler that returns null leaves the request to the next one of its method. After the last, the reply is null. */
    public <P> void onRequest(String method, Class<P> type, Function<P, @Nullable CompletableFuture<?>> handler) {
        methods.put(method, JsonRpcMethod.request(method, Object.class, type));
        requests.computeIfAbsent(method, first -> new ArrayList<>()).add(params -> handler.apply(type.cast(params)));
    }

    public <P> void onNotification(String method, Class<P> type, Consumer<P> handler) {
        methods.put(method, JsonRpcMethod.notification(method, type));
        notifications.put(method, params -> handler.accept(type.cast(params)));
    }

    public void sendNotification(String method, Object params) {
        remote.notify(method, params);
    }

    /** The answer arrives on the thread that reads. An error counts as JSON's null, as from a user who declined. */
    public CompletableFuture<JsonElement> sendRequest(String method, @Nullable Object params) {
        return remote.request(method, params)
                .handle((answer, failure) -> answer instanceof JsonElement element ? element : JsonNull.INSTANCE);
    }

    /** Writes records, and LSP4J's types as the protocol wants them. A field that is null is left out. */
    public Gson gson() {
        return json.getGson();
    }

    private static NotificationMessage notification(String method, Object params) {
        NotificationMessage message = new NotificationMessage();
        message.setMethod(method);
        message.setParams(params);
        return message;
    }

    public boolean wasShutDown() {
        return phase == Phase.SHUT_DOWN;
    }

    /** Serves until the input ends. */
    public void listen(InputStream in) {
        new StreamMessageProducer(new PipeInput(in), json, remote) {
            @Override
            protected boolean handleMessage(InputStream input, Headers headers) {
                if (headers.contentLength <= MAX_MESSAGE_BYTES) {
                    return super.handleMessage(input, headers);
                }
                fireError(new IOException("it is past the limit of " + (MAX_MESSAGE_BYTES >> 20) + " MiB"));
                try {
                    input.skipNBytes(headers.contentLength);
                    return true;
                } catch (IOException ended) {
                    return false;
                }
            }

            @Override
            protected void fireError(Throwable error) {
                ResponseMessage reply = new ResponseMessage();
                reply.setError(
                        new ResponseError(ResponseErrorCode.ParseError, "not a message: " + error.getMessage(), null));
                output.consume(reply);
            }
        }.listen(remote);
    }

    static ResponseErrorException error(ResponseErrorCode code, String message) {
        return new ResponseErrorException(new ResponseError(code, message, null));
    }

    /** What to tell the user of a failure. One that is clide's own fault is logged too. */
    static ResponseError toResponseError(Throwable thrown) {
        Throwable failure =
                thrown instanceof CompletionException && thrown.getCause() != null ? thrown.getCause() : thrown;
        if (failure instanceof ResponseErrorException known) {
            return known.getResponseError();
        }
        if (failure instanceof RequestRefusedException) {
            return new ResponseError(ResponseErrorCode.RequestFailed, String.valueOf(failure.getMessage()), null);
        }
        failure.printStackTrace(System.err);
        return new ResponseError(ResponseErrorCode.InternalError, "clide failed: " + failure, null);
    }

    /** It skips by reading, since a pipe cannot seek. */
    private static final class PipeInput extends BufferedInputStream {
        PipeInput(InputStream in) {
            super(in, 1 << 16);
        }

        @Override
        public synchronized long skip(long count) throws IOException {
            return readNBytes((int) Math.min(count, 1 << 16)).length;
        }
    }

    private final class Dispatch implements Endpoint {
        @Override
        public CompletableFuture<?> request(String method, Object params) {
            try {
                advancePhase(method);
                List<Function<Object, @Nullable CompletableFuture<?>>> handlers = requests.get(method);
                if (handlers == null) {
                    throw error(ResponseErrorCode.MethodNotFound, "clide does not serve " + method);
                }
                for (Function<Object, @Nullable CompletableFuture<?>> handler : handlers) {
                    CompletableFuture<?> reply = handler.apply(params);
                    if (reply != null) {
                        return reply;
                    }
                }
                return CompletableFuture.completedFuture(null);
            } catch (ResponseErrorException | RequestRefusedException refused) {
                return CompletableFuture.failedFuture(refused);
            } catch (RuntimeException | Error failure) {
                String lack = describeMissingFields(method, params);
                return CompletableFuture.failedFuture(
                        lack == null ? failure : error(ResponseErrorCode.InvalidParams, lack));
            }
        }

        /** Validation reflects over the whole message, so it waits until a handler has tripped. */
        private @Nullable String describeMissingFields(String method, @Nullable Object params) {
            if (params == null) {
                return method + " needs parameters";
            }
            try {
                new ReflectiveMessageValidator().consume(notification(method, params));
                return null;
            } catch (MessageIssueException invalid) {
                return invalid.getMessage();
            }
        }

        private void advancePhase(String method) {
            boolean opening = method.equals("initialize");
            if (phase == Phase.NEW && !opening) {
                throw error(ResponseErrorCode.ServerNotInitialized, "the first request must be initialize");
            }
            if (phase == Phase.SHUT_DOWN || (phase == Phase.SERVING && opening)) {
                throw error(ResponseErrorCode.InvalidRequest, "it is too late for " + method);
            }
            phase = method.equals("shutdown") ? Phase.SHUT_DOWN : Phase.SERVING;
        }

        @Override
        public void notify(String method, Object params) {
            Consumer<Object> handler = notifications.get(method);
            try {
                if (handler != null && (phase == Phase.SERVING || method.equals("exit"))) {
                    handler.accept(params);
                }
            } catch (RuntimeException | Error failure) {
                failure.printStackTrace(System.err);
            }
        }
    }
}
