package dev.samovar.engine;

import dev.samovar.flow.Bookmark;
import dev.samovar.state.Changes;
import dev.samovar.state.Entries;
import dev.samovar.state.Scope;
import java.time.Instant;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A bookmark in the project's state.
 *
 * @param commit takes changes that are to be made when the run commits
 */
record StoredBookmark(Entries entries, Scope scope, Instant now, Consumer<Consumer<Changes>> commit)
        implements Bookmark {
    @Override
    public @Nullable String get(String key) {
        return entries.get(scope.toString(), key);
    }

    @Override
    public void onCommit(Consumer<Editor> edit) {
        commit.accept(changes -> edit.accept(new Editor() {
            @Override
            public void clear() {
                changes.clear(scope.toString());
            }

            @Override
            public void put(String key, String value) {
                changes.put(scope.toString(), Map.of(key, value), now);
            }
        }));
    }
}
