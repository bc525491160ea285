package dev.clide.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A real {@code sshd} on a free loopback port, which knows one key and reads none of the machine's settings. */
public final class SshServer implements AutoCloseable {
    private final Path folder;
    private final int port;
    private final Process server;

    public SshServer(Path folder) throws Exception {
        this.folder = folder;
        for (String key : List.of("host", "user")) {
            Launcher.run(new ProcessBuilder(
                            "ssh-keygen",
                            "-q",
                            "-t",
                            "ed25519",
                            "-N",
                            "",
                            "-f",
                            folder.resolve(key).toString()))
                    .succeeded();
        }
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        Files.writeString(
                folder.resolve("known"), "[127.0.0.1]:" + port + " " + Files.readString(folder.resolve("host.pub")));
        Path config = Files.writeString(folder.resolve("sshd_config"), """
                ListenAddress 127.0.0.1:%2$s
                HostKey %1$s/host
                AuthorizedKeysFile %1$s/user.pub
                AuthenticationMethods publickey
                DisableForwarding yes
                StrictModes no
                PidFile none
                """.formatted(folder, port));
        // Under root it needs this folder, which its service would have made. Other users neither need nor may make it.
        new File("/run/sshd").mkdir();
        Path log = folder.resolve("log");
        server = new ProcessBuilder("/usr/sbin/sshd", "-D", "-e", "-f", config.toString())
                .redirectError(log.toFile())
                .start();
        BrokenEnvironments.await(
                "sshd starts", () -> !server.isAlive() || Files.readString(log).contains("listening"));
        assertThat(server.isAlive()).as(Files.readString(log)).isTrue();
    }

    /** The words that log in. A command may follow them. */
    public List<String> login() {
        return List.of(
                "ssh",
                "-F",
                "/dev/null",
                "-oBatchMode=yes",
                "-oIdentitiesOnly=yes",
                "-oIdentityAgent=none",
                "-oUserKnownHostsFile=" + folder.resolve("known"),
                "-i",
                folder.resolve("user").toString(),
                "-p",
                String.valueOf(port),
                "127.0.0.1");
    }

    public ProcessHandle process() {
        return server.toHandle();
    }

    /** The processes that hold the connections, without the commands that they run. */
    public List<ProcessHandle> sessions() {
        return server.descendants()
                .filter(child -> child.info().command().orElse("").contains("sshd"))
                .toList();
    }

    @Override
    public void close() {
        server.descendants().forEach(ProcessHandle::destroyForcibly);
        server.destroyForcibly();
    }
}
