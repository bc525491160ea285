package dev.clide.driver;

import com.google.gson.JsonElement;
import dev.clide.driver.protocol.Message;
import dev.clide.driver.protocol.Request;
import dev.clide.status.Failure;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The way to every device. It is thread-safe, and starts no process until one is needed. Its methods block;
 * interrupting the calling thread cancels a request and kills its worker.
 */
public final class Drivers implements AutoCloseable {
    private final Map<String, String> environment;
    private final UserFolders folders;
    private final WorkerPool pool;
    private final Object listing = new Object();
    private volatile @Nullable DeviceList devices;

    private Drivers(Map<String, String> environment, boolean interactive) {
        this.environment = environment;
        this.folders = UserFolders.of(environment);
        this.pool = new WorkerPool(environment, new ScratchFolders(folders.cache()), interactive);
    }

    /** For a command that does its work and exits. */
    public static Drivers forCommand(Map<String, String> environment) {
        return new Drivers(environment, false);
    }

    /** Also keeps a spare worker warm for each kind of request that has been made. */
    public static Drivers forEditor(Map<String, String> environment) {
        return new Drivers(environment, true);
    }

    public UserFolders folders() {
        return folders;
    }

    public Path configFile() {
        return folders.config().resolve("config.toml");
    }

    /** Asks the drivers the first time only. */
    public DeviceList devices() throws Failure, InterruptedException {
        synchronized (listing) {
            DeviceList known = devices;
            return known != null ? known : refreshDevices();
        }
    }

    public DeviceList refreshDevices() throws Failure, InterruptedException {
        synchronized (listing) {
            List<Driver> drivers = new ArrayList<>(Driver.installed(environment));
            drivers.addAll(UserConfig.read(configFile()).drivers());
            DeviceList found = Discovery.list(drivers, driver -> pool);
            devices = found;
            return found;
        }
    }

    /** The devices of a driver that need not be installed, such as Oclgrind. */
    public DeviceList devicesOf(Driver driver) throws InterruptedException {
        return Discovery.list(List.of(driver), each -> pool);
    }

    /** The devices that the selectors name; without any, the remembered one, else the first GPU, else the first CPU. */
    public List<Device> select(List<String> selectors) throws Failure, InterruptedException {
        return selectors.isEmpty() ? List.of(chosen(devices())) : devices().select(selectors);
    }

    /** The device that is used when no selector is given. */
    public Device chosen(DeviceList list) throws Failure {
        UserConfig.Choice choice = UserConfig.read(configFile()).device();
        Device device = choice == null ? list.preferred() : choice.among(list.some());
        if (device == null) {
            throw Failure.machine("the remembered device "
                    + Objects.requireNonNull(choice).name() + " (" + choice.platform()
                    + ") is gone\nchoose another with `clide devices --use INDEX`:" + DeviceList.lines(list.devices()));
        }
        return device;
    }

    public void remember(Device device) throws Failure {
        UserConfig.remember(configFile(), device);
        pool.keepOnly(place(device));
    }

    /** Gets a worker ready in the background, for builds or for runs. */
    public void warm(Device device, boolean forRuns) {
        pool.warm(place(device), forRuns);
    }

    /**
     * Has a worker answer a request.
     *
     * @throws WorkerLost if it crashed or was too slow
     * @throws Failure if the device cannot be used, or the handler threw one
     */
    public <R> Reply<R> call(Device device, Request<R> request, Call call) throws Failure, InterruptedException {
        Reply<JsonElement> reply = pool.call(place(device), Message.of(request), call);
        R value = Message.GSON.fromJson(reply.value(), request.replyType());
        return new Reply<>(value, reply.output(), reply.errorOutput(), reply.attachments());
    }

    private static Host.Place place(Device device) {
        return new Host.Place(device.driver(), device.address());
    }

    @Override
    public void close() {
        pool.close();
    }
}
