package dev.samovar.database;

import dev.samovar.flow.Run;
import dev.samovar.problem.Place;

/** A connection as a route names it. */
public record DatabaseName(String name, Place place) {
    public static final String DESCRIPTION = "the name of a connection";
    public static final String DOC = "The connection, as `samovar.yaml` names it.";

    public static DatabaseName of(String text, Place place) {
        return new DatabaseName(text, place);
    }

    public Database in(Run run) {
        return run.service(Connections.class).get(this);
    }

    @Override
    public String toString() {
        return name;
    }
}
