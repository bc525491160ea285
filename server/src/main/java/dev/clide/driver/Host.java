package dev.clide.driver;

import com.google.gson.JsonElement;
import dev.clide.driver.protocol.Message;
import dev.clide.driver.protocol.OpenRequest;
import dev.clide.status.Failure;

/** A machine whose workers answer requests. */
interface Host extends AutoCloseable {
    /** A device, as the machine that has it knows it. */
    record Place(Driver driver, OpenRequest address) {}

    Reply<JsonElement> call(Place place, Message request, Call call) throws Failure, InterruptedException;

    /** Gets workers ready in the background, until {@code count} are. */
    void warm(Place place, boolean runs, int count);

    @Override
    void close();
}
