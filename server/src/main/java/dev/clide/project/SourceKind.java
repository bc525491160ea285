package dev.clide.project;

import java.nio.file.Path;
import java.util.Locale;

/** What a file holds, going by its name. */
public enum SourceKind {
    KERNEL,
    /** OpenCL or host code, depending on who includes it. */
    HEADER,
    /** C, C++ and their kin. */
    C_HOST,
    RUST_HOST,
    PYTHON_HOST,
    JAVA_HOST,
    OTHER;

    public static SourceKind of(Path path) {
        return of(path.toString());
    }

    static SourceKind of(String name) {
        return switch (name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT)) {
            case "cl", "ocl", "clcpp" -> KERNEL;
            case "h", "clh", "inc", "inl" -> HEADER;
            case "c", "cc", "cpp", "cxx", "c++", "hh", "hpp", "hxx", "m", "mm", "cu" -> C_HOST;
            case "rs" -> RUST_HOST;
            case "py" -> PYTHON_HOST;
            case "java" -> JAVA_HOST;
            default -> OTHER;
        };
    }

    public boolean isHost() {
        return this != KERNEL && this != HEADER && this != OTHER;
    }
}
