package dev.samovar.spark.task;

import java.util.Iterator;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** An iterator that is one method. */
public abstract class Pulled<T> implements Iterator<T> {
    private @Nullable T next;
    private boolean ended;

    /** The next element, or null at the end; after that it is not called again. */
    protected abstract @Nullable T pull();

    @Override
    public final boolean hasNext() {
        if (next == null && !ended) {
            next = pull();
            ended = next == null;
        }
        return !ended;
    }

    @Override
    public final T next() {
        T result = hasNext() ? next : null;
        if (result == null) {
            throw new NoSuchElementException();
        }
        next = null;
        return result;
    }
}
