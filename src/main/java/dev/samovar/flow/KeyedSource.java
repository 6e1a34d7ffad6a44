package dev.samovar.flow;

import dev.samovar.data.Batch;
import java.util.List;

/**
 * A source that can fetch rows by key, so that a lookup need not read all of a big table. The lookup first opens it
 * as usual, for its columns, and leaves those rows unread if it then opens a narrowed source.
 */
public interface KeyedSource extends Source {
    /**
     * The most keys that are cheaper to fetch than all rows are to read; 0 if fetching by these columns never pays.
     *
     * @param columns names from the schema of the opened rows
     */
    int keysWorthFetching(List<String> columns, Run run);

    /**
     * A source with the same columns, and at least the rows whose key columns equal a row of {@code keys}. Further rows
     * do no harm, and the rows of one key come in the order that the whole source has them in.
     *
     * @param keys a column for each of {@code columns}, of that column's type; no row repeats or has a null, and there
     *     may be none
     */
    Source narrowedTo(List<String> columns, Batch keys);
}
