package dev.clide.report;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.TypeAdapter;
import com.google.gson.TypeAdapterFactory;
import com.google.gson.reflect.TypeToken;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonWriter;
import dev.clide.source.DisplayPaths;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes records as JSON, for the command line and the language server. A component is a field of the same name, but
 * for one that is {@link Inline}, and an empty {@link Optional}, which is left out. A path is written as reports show
 * it, and the constant {@code TIMED_OUT} as {@code "timed-out"}.
 */
public final class JsonOutput implements TypeAdapterFactory {
    public static String print(Record document) {
        GsonBuilder pretty =
                new GsonBuilder().setPrettyPrinting().disableHtmlEscaping().serializeNulls();
        return pretty.registerTypeAdapterFactory(new JsonOutput()).create().toJson(document) + "\n";
    }

    @Override
    public <T> @Nullable TypeAdapter<T> create(Gson gson, TypeToken<T> token) {
        Class<?> type = token.getRawType();
        boolean own = type.getName().startsWith("dev.clide.") && (type.isRecord() || type.isEnum());
        return own || Path.class.isAssignableFrom(type) ? new Adapter<>(gson.getAdapter(Object.class)) : null;
    }

    /** Gson's own adapter calls a record's accessors, and the JVM then generates a class for each. */
    private static final ClassValue<Field[]> FIELDS = new ClassValue<>() {
        @Override
        protected Field[] computeValue(Class<?> type) {
            Field[] fields = Stream.of(type.getDeclaredFields())
                    .filter(field -> !Modifier.isStatic(field.getModifiers()))
                    .toArray(Field[]::new);
            Field.setAccessible(fields, true);
            return fields;
        }
    };

    private static final class Adapter<T> extends TypeAdapter<T> {
        private final TypeAdapter<Object> any;

        Adapter(TypeAdapter<Object> any) {
            this.any = any;
        }

        @Override
        public void write(JsonWriter out, T value) throws IOException {
            if (value instanceof Path path) {
                out.value(DisplayPaths.display(path));
            } else if (value instanceof Enum<?> constant) {
                out.value(constant.name().toLowerCase(Locale.ROOT).replace('_', '-'));
            } else {
                writeFields(out.beginObject(), value);
                out.endObject();
            }
        }

        private void writeFields(JsonWriter out, Object record) throws IOException {
            try {
                for (Field field : FIELDS.get(record.getClass())) {
                    Object value = field.get(record);
                    if (field.isAnnotationPresent(Inline.class)) {
                        writeFields(out, value);
                    } else if (!Optional.empty().equals(value)) {
                        any.write(out.name(field.getName()), value instanceof Optional<?> given ? given.get() : value);
                    }
                }
            } catch (IllegalAccessException impossible) {
                throw new LinkageError(impossible.getMessage(), impossible);
            }
        }

        @Override
        public T read(JsonReader in) {
            throw new UnsupportedOperationException("results are only written");
        }
    }
}
