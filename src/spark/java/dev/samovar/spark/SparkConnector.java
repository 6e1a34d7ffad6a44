package dev.samovar.spark;

import dev.samovar.engine.Cluster;
import org.jspecify.annotations.Nullable;

/** The way in for the command line, which knows this class only by its name. */
public final class SparkConnector implements Cluster.Connector {
    @Override
    public Cluster to(@Nullable String master) {
        return new SparkCluster(master);
    }
}
