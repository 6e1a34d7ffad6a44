package dev.samovar.flow;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a source remembers from run to run about how far it has read: texts by key. */
public interface Bookmark {
    /** Changes a bookmark. */
    interface Editor {
        void clear();

        void put(String key, String value);
    }

    /** What the last run that committed has left. */
    @Nullable
    String get(String key);

    /** Has the edit made when every row is through. It takes effect with the run's commit, or not at all. */
    void onCommit(Consumer<Editor> edit);
}
