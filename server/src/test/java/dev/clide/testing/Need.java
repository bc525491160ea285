package dev.clide.testing;

import java.util.regex.Pattern;

/** Something that a test {@link Needs}. Its name in lower case ends that of a function in {@code scripts/needs.sh}. */
public enum Need {
    POCL("RealDrivers\\.(pocl|configure|service)\\(|--device[\", ]+pocl|DeviceService\\.forCommand\\("),
    OCLGRIND("BrokenEnvironments\\.OCLGRIND|RealDrivers\\.(oclgrind|configure)\\(|oclgrind-kernel"),
    INTEL("RealDrivers\\.(intel|configure)\\("),
    CLANG("\"clang-19\"|BrokenEnvironments\\.crashingDriver\\("),
    CLANG_FORMAT("textDocument/(rangeF|f)ormatting"),
    CORPUS("\\bCorpus\\."),
    NUMPY("import numpy"),
    /** With the OpenCL headers and AddressSanitizer, for the capture library and for hosts. */
    GCC("\\bHostFixture\\."),
    PYOPENCL("PYTHON, \"(host|clblast)\\.py"),
    OPENCV("opencv\\.py"),
    CLBLAST("clblast\\.py"),
    FFMPEG("\"ffmpeg"),
    GIT("\"git\""),
    CURL("\"curl\""),
    SSH("\\bSshServer\\b"),
    /** Neovim, Helix and Emacs, in tmux. */
    EDITORS("tools/editors|\"tmux\""),
    /** With a Windows JDK. */
    WINE("\\bWine\\.boot\\("),
    /** What makes and unpacks the archives, and the oldest and newest JDK to run them on. */
    PACKAGING("scripts/archive|\"(un)?zip\"");

    private final Pattern use;

    Need(String use) {
        this.use = Pattern.compile(use);
    }

    /** Whether this source of a test plainly uses it. */
    boolean isUsedBy(String source) {
        return use.matcher(source).find();
    }
}
