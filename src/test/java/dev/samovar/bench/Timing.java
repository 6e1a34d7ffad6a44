package dev.samovar.bench;

import java.time.Duration;
import java.util.concurrent.Callable;

/** What one run took. Its CPU time is that of all threads, the compiler's and the collector's included. */
record Timing(Duration wall, Duration cpu) {
    /** Times work that the given process does. */
    static Timing of(ProcessHandle process, Callable<?> work) throws Exception {
        Duration cpuBefore = cpuOf(process);
        long start = System.nanoTime();
        work.call();
        return new Timing(
                Duration.ofNanos(System.nanoTime() - start), cpuOf(process).minus(cpuBefore));
    }

    private static Duration cpuOf(ProcessHandle process) {
        return process.info().totalCpuDuration().orElseThrow();
    }

    @Override
    public String toString() {
        return wall.toMillis() + " ms, " + cpu.toMillis() + " ms of CPU";
    }

    /** Whatever else the machine does can only add time, so the least is nearest the truth. */
    Timing least(Timing other) {
        return new Timing(
                wall.compareTo(other.wall) < 0 ? wall : other.wall, cpu.compareTo(other.cpu) < 0 ? cpu : other.cpu);
    }
}
