package dev.clide.worker.opencl;

import dev.clide.device.protocol.ProgramText;
import dev.clide.run.plan.KernelLaunch;
import dev.clide.status.ExitStatus;
import dev.clide.status.Failure;
import java.io.IOException;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jocl.CL;
import org.jocl.cl_context;
import org.jocl.cl_device_id;
import org.jocl.cl_device_partition_property;

/** The programs that a run worker has built, so that an unchanged one is not built again, and its sub-devices. */
final class ProgramCache {
    private static final int KEPT = 16;

    /** The whole device or a part of it. */
    record BuildTarget(cl_context context, cl_device_id device) {}

    record Kept(ProgramBuilder.Built built, SizeofCheck sizes) {}

    private record Key(BuildTarget target, ProgramText text) {}

    private final Map<Integer, BuildTarget> subDevices = new HashMap<>();
    private final Map<Key, Kept> built = new LinkedHashMap<>(KEPT, 0.75f, true);

    BuildTarget target(OpenClContext session, int computeUnits) throws Failure {
        if (computeUnits == 0) {
            return new BuildTarget(session.context(), session.device());
        }
        BuildTarget target = subDevices.get(computeUnits);
        if (target == null) {
            cl_device_id[] part = {partition(session.device(), computeUnits)};
            target = new BuildTarget(
                    CommandQueue.create(
                            "clCreateContext", status -> CL.clCreateContext(null, 1, part, null, null, status)),
                    part[0]);
            subDevices.put(computeUnits, target);
        }
        return target;
    }

    private static cl_device_id partition(cl_device_id device, int computeUnits) throws Failure {
        cl_device_partition_property equally = new cl_device_partition_property();
        equally.addProperty(CL.CL_DEVICE_PARTITION_EQUALLY, computeUnits);
        int[] count = new int[1];
        OpenClContext.check(
                CL.clCreateSubDevices(device, equally, 0, null, count), "clCreateSubDevices", ExitStatus.MACHINE);
        cl_device_id[] parts = new cl_device_id[count[0]];
        OpenClContext.check(
                CL.clCreateSubDevices(device, equally, parts.length, parts, null),
                "clCreateSubDevices",
                ExitStatus.MACHINE);
        return parts[0];
    }

    /** The build also confirms the sizes of these launches' types, if they are right. */
    Kept build(BuildTarget target, ProgramText given, List<KernelLaunch> launches) throws Failure, IOException {
        Key key = new Key(target, given);
        Kept kept = built.get(key);
        if (kept == null) {
            SizeofCheck sizes = new SizeofCheck(given);
            List<KernelLaunch.Size> asserted = sizes.unconfirmed(launches);
            ProgramText text = sizes.asserting(asserted);
            ProgramBuilder.Built program = BuildArtifacts.build(
                    target.context(),
                    target.device(),
                    PlatformQueries.version(target.device()) < 120 ? text : text.withOptions("-cl-kernel-arg-info"));
            if (program.passed()) {
                sizes.confirm(asserted);
            } else {
                // The verdict and the log must be those of the user's text and options alone. Asked for argument
                // information, NVIDIA's compiler fails on any kernel that has no parameters.
                CL.clReleaseProgram(program.program());
                program = BuildArtifacts.build(target.context(), target.device(), given);
            }
            kept = new Kept(program, sizes);
            built.put(key, kept);
        }
        return kept;
    }

    /** Lets go of all but those used last. Call it between runs. */
    void evict() {
        Iterator<Kept> oldestFirst = built.values().iterator();
        while (built.size() > KEPT) {
            CL.clReleaseProgram(oldestFirst.next().built().program());
            oldestFirst.remove();
        }
    }
}
