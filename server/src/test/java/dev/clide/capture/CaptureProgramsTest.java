package dev.clide.capture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clide.capture.raw.RecordingOptions;
import dev.clide.check.CheckFixture;
import dev.clide.check.CheckResult;
import dev.clide.device.DeviceService;
import dev.clide.device.DriverBuild;
import dev.clide.device.finding.Finding;
import dev.clide.source.Span;
import dev.clide.status.ExitStatus;
import dev.clide.testing.HostFixture;
import dev.clide.testing.Launcher;
import dev.clide.testing.Need;
import dev.clide.testing.Needs;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** From a real host's builds to programs that a real driver checks. */
@Needs({Need.POCL, Need.GCC})
class CaptureProgramsTest {
    private static final RecordingOptions BUILDS_ALONE = new RecordingOptions(List.of(), 0, 0, false);
    private static final String STEP = "#include <cell.h>\n\ncell step_of(cell x) { return x + STEP; }\n";
    private static final String NEXT = "// Moves on.\nkernel void next(global cell *a) {\n    *a = step_of(*a);\n}\n";

    @TempDir
    Path folder;

    private HostFixture fixture;
    private Launcher project;
    private String host;

    @BeforeEach
    void compile() throws Exception {
        fixture = HostFixture.in(folder).copy("joins.c");
        host = fixture.compile("joins.c");
        project = fixture.launcher();
        project.write("include/cell.h", "typedef int cell;\n");
        project.write("step.cl", STEP);
        project.write("next.cl", NEXT);
    }

    private CheckResult check(String path) throws InterruptedException {
        try (DeviceService drivers = DeviceService.forCommand(project.environment())) {
            return CheckFixture.check(folder.resolve(path).toString(), CheckFixture.onPocl(drivers));
        }
    }

    private static List<String> places(List<Finding> findings) {
        return findings.stream()
                .map(finding -> {
                    Span span = finding.diagnostic().span();
                    return span.file().name() + ":" + (span.line() + 1) + " " + span.text() + " " + finding.only();
                })
                .toList();
    }

    @Test
    void aSavedProgramPassesAndFollowsItsFiles() throws Exception {
        assertThat(fixture.capture(BUILDS_ALONE, true, host, "step.cl", "next.cl")
                        .status())
                .isEqualTo(ExitStatus.OK);
        CheckResult saved = check(".");
        assertThat(saved.findings()).isEmpty();
        assertThat(saved.builds())
                .extracting(built -> built.build().status())
                .containsExactly(DriverBuild.Status.PASSED);

        project.write("step.cl", STEP.replace("STEP", "STRIDE"));
        assertThat(places(check("clide-capture").findings())).containsExactly("step.cl:3 STRIDE in the program `next`");
    }

    @Test
    void theHostsLogLandsOnTheRealLines() throws Exception {
        project.write("next.cl", NEXT.replace("step_of(*a)", "lost"));
        project.write("include/cell.h", "typedef int cell;\nconstant int n = gone;\n");
        CaptureResult result = fixture.capture(host, "step.cl", "next.cl");
        assertThat(places(result.findings()))
                .containsExactly("cell.h:2 gone in the program `next`", "next.cl:3 lost in the program `next`");
        assertThat(result.status()).isEqualTo(ExitStatus.KERNEL);
    }

    @Test
    void soDoesTheLogOfAHostThatNamesItsFilesWithLineDirectives() throws Exception {
        project.write("next.cl", NEXT.replace("step_of(*a)", "lost"));
        project.write("name.txt", "#line 1 \"next.cl\"\n");

        assertThat(places(
                        fixture.capture(host, "step.cl", "name.txt", "next.cl").findings()))
                .containsExactly("next.cl:3 lost in the program `next`");
    }

    @Test
    void aHeaderThatOnlyClideWouldFindIsMissedAtTheRealLineAndInTheReplay() throws Exception {
        project.write("k/near.h", "#define NEAR 1\n");
        project.write("k/uses.cl", "\n#include \"near.h\"\nkernel void uses(global int *a) { *a = NEAR; }\n");
        assertThat(places(fixture.capture(host, "k/uses.cl").findings()))
                .singleElement()
                .asString()
                .startsWith("uses.cl:2 ");
        assertThat(check("clide-capture").builds().get(0).build().status()).isEqualTo(DriverBuild.Status.FAILED);
    }

    @Test
    void linkedUnitsAreCheckedTogetherAndALinkWithNoLogIsAnError() throws Exception {
        project.write("user.cl", "int twice(int);\nkernel void user(global int *a) { *a = twice(*a); }\n");
        project.write("twice.cl", "int twice(int x) { return 2 * x; }\n");
        assertThat(fixture.capture(host, "--link", "", "user.cl", "twice.cl").findings())
                .isEmpty();
        CheckResult linked = check("clide-capture");
        assertThat(linked.findings()).isEmpty();
        assertThat(linked.files()).hasSize(2);

        assertThat(fixture.capture(host, "--link", "-cl-no-such", "user.cl", "twice.cl")
                        .findings())
                .singleElement()
                .satisfies(found -> {
                    assertThat(found.diagnostic().span().file().name()).isEqualTo("user.cl");
                    assertThat(found.message()).contains("CL_INVALID_LINKER_OPTIONS", "-cl-no-such");
                });
    }
}
