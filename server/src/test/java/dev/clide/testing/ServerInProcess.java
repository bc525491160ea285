package dev.clide.testing;

import dev.clide.lsp.LanguageServer;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** The language server on threads of this JVM, behind real pipes, dressed as a process. */
final class ServerInProcess extends Process {
    // Unlike the JDK's own pipes, a process's outlive a thread that ends or is interrupted while it uses them.
    private final Process toServer = new ProcessBuilder("cat").start();
    private final Process fromServer = new ProcessBuilder("cat").start();
    private final CompletableFuture<Integer> status;
    final LanguageServer server;

    ServerInProcess(Map<String, String> environment) throws IOException {
        server = new LanguageServer(fromServer.getOutputStream(), environment);
        status = CompletableFuture.supplyAsync(
                () -> server.serve(toServer.getInputStream()), work -> new Thread(work, "server").start());
    }

    @Override
    public OutputStream getOutputStream() {
        return toServer.getOutputStream();
    }

    @Override
    public InputStream getInputStream() {
        return fromServer.getInputStream();
    }

    @Override
    public InputStream getErrorStream() {
        return InputStream.nullInputStream();
    }

    @Override
    public int waitFor() {
        return status.join();
    }

    @Override
    public boolean waitFor(long timeout, TimeUnit unit) {
        return status.thenApply(code -> true)
                .completeOnTimeout(false, timeout, unit)
                .join();
    }

    @Override
    public int exitValue() {
        if (!status.isDone()) {
            throw new IllegalThreadStateException();
        }
        return status.join();
    }

    @Override
    public void destroy() {
        toServer.destroy();
        fromServer.destroy();
    }
}
