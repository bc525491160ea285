package dev.clide.report;

import dev.clide.output.FileKind;
import dev.clide.report.FileCoverage.CoveredCondition;
import dev.clide.report.FileCoverage.CoveredFunction;
import dev.clide.report.FileCoverage.CoveredLine;
import dev.clide.simulator.profile.Coverage;
import dev.clide.source.DisplayPaths;
import java.util.List;
import java.util.stream.Stream;

/** Coverage as LCOV's trace file. */
public final class Lcov {
    private static final String HEAD = "TN:clide\n";

    public static final FileKind KIND = new FileKind("coverage from clide", start -> start.startsWith(HEAD));

    private Lcov() {}

    public static String of(Coverage coverage) {
        StringBuilder text = new StringBuilder(HEAD);
        for (FileCoverage file : FileCoverage.of(coverage)) {
            text.append("SF:" + DisplayPaths.display(file.file()).replaceAll("\\R", " ") + "\n");
            file.functions().forEach(each -> text.append("FN:" + each.line() + "," + each.name() + "\n"));
            file.functions().forEach(each -> text.append("FNDA:" + each.count() + "," + each.name() + "\n"));
            text.append(totals(
                    "FN", file.functions().stream().map(CoveredFunction::count).toList()));
            file.conditions()
                    .forEach(each -> text.append(branch(each, 0, each.whenTrue()) + branch(each, 1, each.whenFalse())));
            text.append(totals("BR", branches(file).toList()));
            file.lines().forEach(each -> text.append("DA:" + each.line() + "," + each.count() + "\n"));
            text.append(totals("L", lines(file).toList()) + "end_of_record\n");
        }
        return text.toString();
    }

    /** As in "9 of 10 lines and 3 of 4 branches". */
    public static String summary(Coverage coverage) {
        List<FileCoverage> files = FileCoverage.of(coverage);
        List<Long> lines = files.stream().flatMap(Lcov::lines).toList();
        List<Long> branches = files.stream().flatMap(Lcov::branches).toList();
        return hit(lines) + " of " + lines.size() + " lines and " + hit(branches) + " of " + branches.size()
                + " branches";
    }

    /** A condition that nobody came to has dashes for counts. */
    private static String branch(CoveredCondition condition, int side, long count) {
        String taken = condition.whenTrue() + condition.whenFalse() == 0 ? "-" : Long.toString(count);
        return "BRDA:" + condition.line() + "," + condition.ordinal() + "," + side + "," + taken + "\n";
    }

    private static Stream<Long> lines(FileCoverage file) {
        return file.lines().stream().map(CoveredLine::count);
    }

    private static Stream<Long> branches(FileCoverage file) {
        return file.conditions().stream().flatMap(each -> Stream.of(each.whenTrue(), each.whenFalse()));
    }

    private static String totals(String prefix, List<Long> counts) {
        return prefix + "F:" + counts.size() + "\n" + prefix + "H:" + hit(counts) + "\n";
    }

    private static long hit(List<Long> counts) {
        return counts.stream().filter(count -> count > 0).count();
    }
}
