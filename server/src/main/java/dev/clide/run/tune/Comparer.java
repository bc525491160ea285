package dev.clide.run.tune;

import dev.clide.driver.Call;
import dev.clide.driver.Device;
import dev.clide.driver.Drivers;
import dev.clide.driver.Reply;
import dev.clide.run.RunResult;
import dev.clide.run.Runner;
import dev.clide.run.plan.Outcome;
import dev.clide.run.plan.Plan;
import dev.clide.status.Failure;
import java.util.ArrayList;
import java.util.List;

/** Fetches each run's whole outputs, and holds them against the first device's as the results come. */
final class Comparer implements Runner.Courier, Runner.Listener, AutoCloseable {
    final List<SideBySide> comparisons = new ArrayList<>();
    final List<Failure> failures = new ArrayList<>();
    private final Runner inner;
    private final int devices;
    private final List<SideBySide.Column> columns = new ArrayList<>();
    private Copies base = Copies.NONE;
    private Copies latest = Copies.NONE;

    Comparer(Runner inner, int devices) {
        this.inner = inner;
        this.devices = devices;
    }

    @Override
    public Reply<Outcome> send(Drivers drivers, Device device, Plan plan, Call call)
            throws Failure, InterruptedException {
        Reply<Outcome> reply = inner.options().courier().send(drivers, device, Copies.request(plan), call);
        latest = Copies.in(reply);
        return latest.takenFrom(reply);
    }

    @Override
    public void stage(String run, String doing) {
        inner.listener().stage(run, doing);
    }

    @Override
    public void finished(RunResult result) {
        inner.listener().finished(result);
        boolean isBase = result.results() != null && columns.stream().noneMatch(SideBySide.Column::isBase);
        columns.add(new SideBySide.Column(result, isBase, isBase ? List.of() : differences()));
        if (isBase) {
            base = latest;
        } else {
            latest.close();
        }
        latest = Copies.NONE;
        if (columns.size() == devices) {
            comparisons.add(new SideBySide(List.copyOf(columns)));
            columns.clear();
            close();
        }
    }

    private List<Difference> differences() {
        List<Difference> differences = new ArrayList<>();
        latest.byName().forEach((output, copy) -> {
            Copies.Copy first = base.byName().get(output);
            try {
                if (first != null) {
                    differences.add(Difference.of(output, first, copy));
                }
            } catch (Failure unread) {
                failures.add(unread);
            }
        });
        return differences;
    }

    @Override
    public void close() {
        base.close();
        latest.close();
        base = Copies.NONE;
    }
}
