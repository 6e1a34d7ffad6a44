package dev.samovar.engine;

import dev.samovar.data.Schema;
import dev.samovar.flow.BadRow;
import dev.samovar.flow.Bookmark;
import dev.samovar.flow.KeyMemory;
import dev.samovar.flow.Outlet;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Run;
import dev.samovar.flow.Share;
import dev.samovar.flow.Source;
import dev.samovar.flow.Stage;
import dev.samovar.flow.StreamName;
import dev.samovar.problem.Place;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A stage for a further pass over rows that are counted already. */
public record Uncounted(Stage stage) implements Stage {
    @Override
    public Run run() {
        return stage.run();
    }

    @Override
    public String name() {
        return stage.name();
    }

    @Override
    public Place place() {
        return stage.place();
    }

    @Override
    public void dropped(long rows) {}

    @Override
    public void added(long rows) {}

    @Override
    public void reject(BadRow row) {}

    @Override
    public Rows open(Source source) {
        return source instanceof StreamSource ? stage.open(source) : source.open(this);
    }

    @Override
    public Outlet outlet(StreamName stream, Schema schema) {
        return (batch, ledger) -> {};
    }

    @Override
    public boolean mayStopEarly() {
        return stage.mayStopEarly();
    }

    @Override
    public KeyMemory keyMemory(@Nullable Duration within) {
        return stage.keyMemory(within);
    }

    @Override
    public Bookmark bookmark(String subject) {
        return stage.bookmark(subject);
    }

    @Override
    public Stage uncounted() {
        return this;
    }

    @Override
    public Share share() {
        return stage.share();
    }
}
