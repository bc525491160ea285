package dev.clide.report;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.clide.status.Failure;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;

/** What every JSON document shares. */
public final class Json {
    private static final Gson PRETTY = new GsonBuilder()
            .setPrettyPrinting()
            .disableHtmlEscaping()
            .serializeNulls()
            .create();

    private Json() {}

    public static String print(JsonElement document) {
        return PRETTY.toJson(document) + "\n";
    }

    public static <T> JsonArray array(Collection<T> items, Function<T, JsonElement> convert) {
        JsonArray array = new JsonArray();
        items.forEach(item -> array.add(convert.apply(item)));
        return array;
    }

    public static JsonArray strings(Collection<String> items) {
        return array(items, JsonPrimitive::new);
    }

    /** The {@code errors} list: what kept clide from doing part of its work. */
    public static JsonArray errors(List<Failure> failures) {
        return array(failures, failure -> {
            JsonObject error = new JsonObject();
            error.addProperty("status", failure.status().code());
            error.addProperty("message", failure.getMessage());
            return error;
        });
    }
}
