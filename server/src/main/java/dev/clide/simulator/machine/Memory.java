package dev.clide.simulator.machine;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Every allocation of a run. It outlives a launch, since a buffer may hold a pointer for the next one. */
public final class Memory {
    private final List<@Nullable Allocation> allocations = new ArrayList<>(Collections.singletonList(null));
    private final List<Object> objects;
    private final @Nullable Memory below;
    private final int firstNumber;

    public Memory() {
        this(null, new ArrayList<>(), 0);
    }

    private Memory(@Nullable Memory below, List<Object> objects, int firstNumber) {
        this.below = below;
        this.objects = objects;
        this.firstNumber = firstNumber;
    }

    /** It sees all of this memory, but what is added to it takes none of the addresses that this one will give. */
    public Memory overlay() {
        return new Memory(this, objects, Address.MOST_ALLOCATIONS / 2);
    }

    /** Gives the allocation its address. */
    public Allocation add(Allocation allocation) {
        allocation.number = newNumber(allocation);
        return allocation;
    }

    /**
     * The address of a sub-buffer. It has a number of its own, so that an overrun into the rest of the allocation is seen,
     * but leads to the same allocation and counts its offset from the start of that. The same bytes get the same address.
     */
    public long subBuffer(Allocation whole, Extent part) {
        int number = whole.subBuffers.entrySet().stream()
                .filter(known -> known.getValue().start() == part.start()
                        && known.getValue().size() == part.size())
                .map(Map.Entry::getKey)
                .findFirst()
                .orElseGet(() -> newNumber(whole));
        whole.subBuffers.put(number, part);
        return Address.of(number, part.start());
    }

    private int newNumber(Allocation allocation) {
        if (firstNumber + allocations.size() == Address.MOST_ALLOCATIONS) {
            throw new NotSimulated(null, "it has more than " + Address.MOST_ALLOCATIONS + " variables in memory");
        }
        allocations.add(allocation);
        return firstNumber + allocations.size() - 1;
    }

    public @Nullable Allocation find(int number) {
        if (number < firstNumber && below != null) {
            return below.find(number);
        }
        return number - firstNumber < allocations.size() ? allocations.get(number - firstNumber) : null;
    }

    /** The value that stands for an opaque object, such as an image, in a register. */
    public long handle(Object object) {
        objects.add(object);
        return objects.size();
    }

    /** Null if the value stands for no object of this kind. */
    public <T> @Nullable T object(long handle, Class<T> kind) {
        Object found = handle > 0 && handle <= objects.size() ? objects.get((int) handle - 1) : null;
        return kind.isInstance(found) ? kind.cast(found) : null;
    }
}
