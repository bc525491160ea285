package dev.clide.driver;

import dev.clide.driver.protocol.ListRequest;
import dev.clide.status.Failure;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Function;

/** Asks every driver for its devices at once, and numbers them. */
final class Discovery {
    private final List<Device> devices = new ArrayList<>();
    private final Set<String> problems = new LinkedHashSet<>();
    private final Set<String> ids = new HashSet<>();

    private Discovery() {}

    static DeviceList list(List<Driver> drivers, Function<Driver, Host> hosts) throws InterruptedException {
        List<FutureTask<ListRequest.Reply>> answers = new ArrayList<>();
        for (Driver driver : drivers) {
            FutureTask<ListRequest.Reply> answer =
                    new FutureTask<>(() -> hosts.apply(driver).list(driver));
            Threads.start("device list", answer);
            answers.add(answer);
        }
        Discovery found = new Discovery();
        for (int at = 0; at < drivers.size(); at++) {
            try {
                found.add(drivers.get(at), answers.get(at).get());
            } catch (ExecutionException failed) {
                if (failed.getCause() instanceof InterruptedException cancelled) {
                    throw cancelled;
                }
                found.problems.add((failed.getCause() instanceof Failure failure ? failure : Failure.internal(failed))
                        .getMessage());
            }
        }
        return new DeviceList(List.copyOf(found.devices), List.copyOf(found.problems));
    }

    private void add(Driver driver, ListRequest.Reply reply) {
        problems.addAll(reply.problems());
        if (reply.devices().isEmpty() && reply.problems().isEmpty() && driver.isNamed()) {
            problems.add("the driver `" + driver.name()
                    + "` in config.toml has no devices; check its library and environment");
        }
        for (ListRequest.Entry entry : reply.devices()) {
            String platform = entry.address().platform().replace("Portable Computing Language", "PoCL");
            String stem = slug(driver.isNamed() ? driver.name() : platform) + "/"
                    + slug(entry.address().device());
            String id = stem;
            for (int twin = 2; !ids.add(id); twin++) {
                id = stem + "#" + twin;
            }
            devices.add(new Device(devices.size(), id, driver, entry.address(), entry.properties()));
        }
    }

    private static String slug(String name) {
        return name.toLowerCase(Locale.ROOT)
                .replaceAll("\\((r|tm)\\)", "")
                .replaceAll("[^\\p{L}\\p{N}.]+", "-")
                .replaceAll("^-|-$", "");
    }
}
