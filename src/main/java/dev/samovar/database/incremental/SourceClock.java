package dev.samovar.database.incremental;

import dev.samovar.data.DateSpellings;
import dev.samovar.data.Notation;
import dev.samovar.database.Database;
import dev.samovar.database.Sql;
import dev.samovar.flow.Stage;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.time.zone.ZoneOffsetTransition;

/** The time at the source. A row that is dated later says nothing about how far the writers have come. */
final class SourceClock {
    private SourceClock() {}

    /** The latest position that a watermark may take. It must be asked before the rows are read. */
    static long position(Scale scale, Database database, Stage stage) {
        if (scale == Scale.ID) {
            return Long.MAX_VALUE;
        }
        ZonedDateTime here = stage.run().now();
        OffsetDateTime now = read(database, here, stage);
        long instant = Scale.positionOf(now.toInstant());
        if (scale == Scale.INSTANT) {
            return instant;
        }
        LocalDateTime wall = now.toLocalDateTime();
        // When summer time ends, the clock passes through an hour twice.
        ZoneOffsetTransition change = here.getZone().getRules().getTransition(wall);
        long local = Scale.positionOf(change != null && change.isOverlap() ? change.getDateTimeAfter() : wall);
        // Text may be in UTC or in local time.
        return scale == Scale.TEXT ? Math.min(local, instant) : local;
    }

    private static OffsetDateTime read(Database database, ZonedDateTime here, Stage stage) {
        String query = database.dialect().clock();
        if (query == null) {
            return here.toOffsetDateTime();
        }
        String text = database.read(stage.place(), "read the clock", connection -> {
            database.dialect().begin(connection, false, here.getZone());
            String now = Sql.texts(connection, query).get(0);
            connection.rollback();
            return now;
        });
        return OffsetDateTime.from(DateSpellings.read(text, Notation.UNPROVEN));
    }
}
