package dev.samovar.bench;

/** Runs workloads in one project, through one of Samovar's interfaces. */
interface Driver extends AutoCloseable {
    Site site();

    default boolean takes(Workload workload) {
        return true;
    }

    /** The workload has been prepared. A run that fails is thrown, and never timed. */
    Timing time(Workload workload) throws Exception;

    @Override
    default void close() {}
}
