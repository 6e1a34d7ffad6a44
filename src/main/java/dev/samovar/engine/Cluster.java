package dev.samovar.engine;

import org.jspecify.annotations.Nullable;

/** Other machines, to which runs hand the work of their stages. */
public interface Cluster extends AutoCloseable {
    /** Reaches a cluster when a run first needs it. */
    interface Connector {
        /** Without a master, it is the one that the process was started for, or else this machine's cores. */
        Cluster to(@Nullable String master);
    }

    /** The run closes what this opens. */
    Placement begin(RouteFile file, Plan plan, RouteRun run);

    @Override
    void close();
}
