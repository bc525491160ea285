package dev.clide.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_command_queue;
import org.jocl.cl_context;
import org.jocl.cl_device_id;
import org.jocl.cl_event;
import org.jocl.cl_kernel;
import org.jocl.cl_mem;
import org.jocl.cl_platform_id;
import org.jocl.cl_program;

/**
 * SAXPY as one would time it by hand with JOCL, sharing no code with clide. It takes a device's name, the source and a
 * length, and prints the median of its launches in nanoseconds.
 */
final class BareSaxpy {
    private static final int LAUNCHES = 21;

    private BareSaxpy() {}

    // The replacement for clCreateCommandQueue is missing from OpenCL 1.2 drivers.
    @SuppressWarnings("deprecation")
    public static void main(String[] arguments) throws Exception {
        CL.setExceptionsEnabled(true);
        cl_device_id[] device = {named(arguments[0])};
        int length = Integer.parseInt(arguments[2]);
        cl_context context = CL.clCreateContext(null, 1, device, null, null, null);
        cl_command_queue queue = CL.clCreateCommandQueue(context, device[0], CL.CL_QUEUE_PROFILING_ENABLE, null);
        String[] source = {Files.readString(Path.of(arguments[1]))};
        cl_program program = CL.clCreateProgramWithSource(context, 1, source, null, null);
        CL.clBuildProgram(program, 1, device, "-cl-std=CL1.2", null, null);
        cl_kernel kernel = CL.clCreateKernel(program, "saxpy", null);
        CL.clSetKernelArg(kernel, 0, Sizeof.cl_float, Pointer.to(new float[] {2}));
        for (int index : new int[] {1, 2}) {
            long bytes = (long) length * Sizeof.cl_float;
            cl_mem buffer = CL.clCreateBuffer(context, CL.CL_MEM_READ_WRITE, bytes, null, null);
            CL.clEnqueueFillBuffer(
                    queue, buffer, Pointer.to(new float[] {1}), Sizeof.cl_float, 0, bytes, 0, null, null);
            CL.clSetKernelArg(kernel, index, Sizeof.cl_mem, Pointer.to(buffer));
        }
        CL.clSetKernelArg(kernel, 3, Sizeof.cl_uint, Pointer.to(new int[] {length}));

        long[] times = new long[LAUNCHES];
        for (int launch = -1; launch < LAUNCHES; launch++) {
            cl_event event = new cl_event();
            CL.clEnqueueNDRangeKernel(queue, kernel, 1, null, new long[] {length}, new long[] {256}, 0, null, event);
            CL.clFinish(queue);
            times[Math.max(0, launch)] =
                    time(event, CL.CL_PROFILING_COMMAND_END) - time(event, CL.CL_PROFILING_COMMAND_START);
        }
        Arrays.sort(times);
        System.out.println(times[LAUNCHES / 2]);
    }

    private static long time(cl_event event, int stage) {
        long[] value = new long[1];
        CL.clGetEventProfilingInfo(event, stage, Sizeof.cl_ulong, Pointer.to(value), null);
        return value[0];
    }

    private static cl_device_id named(String wanted) {
        int[] count = new int[1];
        cl_platform_id[] platforms = new cl_platform_id[16];
        CL.clGetPlatformIDs(platforms.length, platforms, count);
        for (cl_platform_id platform : Arrays.copyOf(platforms, count[0])) {
            cl_device_id[] first = new cl_device_id[1];
            byte[] name = new byte[1024];
            CL.clGetDeviceIDs(platform, 0xFFFFFFFFL, 1, first, null);
            CL.clGetDeviceInfo(first[0], CL.CL_DEVICE_NAME, name.length, Pointer.to(name), null);
            if (new String(name, UTF_8).trim().equals(wanted)) {
                return first[0];
            }
        }
        throw new IllegalArgumentException("no platform's first device is " + wanted);
    }
}
