package dev.clide.run.view;

import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.clide.driver.protocol.Message;
import dev.clide.driver.protocol.Request;
import dev.clide.status.Failure;
import java.io.IOException;

/** Asks a worker for one view of an output of its last run. The query and the reply are the editor's own JSON. */
public record OutputRead(String output, View view, JsonObject query) implements Request<JsonObject> {
    public static final String GONE = "this output is no longer kept\nrun the kernel again";

    public enum View {
        VALUES,
        SERIES,
        HISTOGRAM,
        TILE
    }

    public JsonObject from(KeptOutput kept) throws Failure, IOException {
        long length = kept.data().length();
        int lane = small("lane", 0);
        Object answer =
                switch (view) {
                    case VALUES -> Values.of(kept, whole("start", 0), whole("count", 100));
                    case SERIES ->
                        Series.of(kept, lane, whole("start", 0), whole("count", length), small("points", 1000));
                    case HISTOGRAM -> Histogram.of(kept, lane, small("bins", 64));
                    case TILE -> new Painter(kept).paint(area(kept), palette(), lane);
                };
        return Message.GSON.toJsonTree(answer).getAsJsonObject();
    }

    private Tile.Area area(KeptOutput kept) throws Failure {
        return new Tile.Area(
                whole("width", kept.shape().width()),
                whole("x", 0),
                whole("y", 0),
                small("columns", 256),
                small("rows", 256),
                whole("step", 1));
    }

    private Palette palette() throws Failure {
        return query.get("palette") instanceof JsonPrimitive name ? Palette.named(name.getAsString()) : Palette.HEAT;
    }

    private int small(String key, int otherwise) throws Failure {
        long value = whole(key, otherwise);
        KeptOutput.checkRange(key, value, 0, Integer.MAX_VALUE);
        return (int) value;
    }

    private long whole(String key, long otherwise) throws Failure {
        try {
            return query.has(key) ? Long.parseLong(query.get(key).toString()) : otherwise;
        } catch (NumberFormatException malformed) {
            throw Failure.request("`" + key + "` is " + query.get(key) + ", and must be a whole number");
        }
    }

    @Override
    public Class<JsonObject> replyType() {
        return JsonObject.class;
    }
}
