package dev.clide.run.planning;

import dev.clide.language.semantics.type.Scalar;
import dev.clide.run.data.BufferData;
import dev.clide.run.data.ElementLayout;
import dev.clide.run.plan.KernelLaunch;
import dev.clide.run.plan.MemoryContents;
import dev.clide.run.plan.PlanMemory;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A launch that seems to have been sized for another picture than the one it is given. */
public record PictureMismatch(PlanMemory picture, KernelLaunch launch) {
    /** Null unless a single launch has pictures, and neither its global size nor its arguments tell it the size of any. */
    public static @Nullable PictureMismatch of(PlannedRun plan, KernelSignature kernel) {
        KernelLaunch launch = plan.launches().get(0);
        List<PlanMemory> pictures = pictures(plan);
        if (pictures.isEmpty()) {
            return null;
        }
        Map<String, Long> numbers = integers(launch, kernel);
        return pictures.stream().anyMatch(picture -> isTold(picture, launch, numbers))
                ? null
                : new PictureMismatch(pictures.get(0), launch);
    }

    public String message() {
        return Path.of(((MemoryContents.File) picture.contents()).path()).getFileName() + " is "
                + spelled(picture.shape().size()) + ", but the launch is " + spelled(launch.global());
    }

    /** The memories that have the rows of a picture file. */
    public static List<PlanMemory> pictures(PlannedRun plan) {
        return plan.memories().stream()
                .filter(memory ->
                        memory.isFromPicture() && memory.shape().size().size() > 1)
                .toList();
    }

    /** The bits of the arguments that are integers, by parameter. */
    public static Map<String, Long> integers(KernelLaunch launch, KernelSignature kernel) {
        Map<String, Long> numbers = new LinkedHashMap<>();
        for (int index = 0; index < launch.arguments().size(); index++) {
            KernelSignature.Parameter parameter = kernel.parameters().get(index);
            if (parameter.type().canonical() instanceof Scalar type
                    && !type.isFloating()
                    && launch.arguments().get(index).value() instanceof KernelLaunch.Bytes bytes) {
                numbers.put(
                        parameter.name(),
                        BufferData.fromBase64(ElementLayout.of(type), bytes.base64())
                                .bits(0));
            }
        }
        return numbers;
    }

    private static boolean isTold(PlanMemory picture, KernelLaunch launch, Map<String, Long> numbers) {
        List<Long> size = picture.shape().size();
        return numbers.containsValue(picture.shape().length())
                || numbers.values().containsAll(size)
                || covers(launch, size)
                || covers(launch, List.of(picture.shape().length()));
    }

    /** Whether the global size is this one, or this one rounded up to whole groups. */
    private static boolean covers(KernelLaunch launch, List<Long> size) {
        boolean covers = launch.global().size() == size.size();
        for (int axis = 0; covers && axis < size.size(); axis++) {
            long spare = launch.global().get(axis) - size.get(axis);
            covers = spare >= 0
                    && spare < (launch.local().isEmpty() ? 1 : launch.local().get(axis));
        }
        return covers;
    }

    private static String spelled(List<Long> size) {
        return size.stream().map(String::valueOf).collect(Collectors.joining(" × "));
    }
}
