package dev.samovar.spec;

import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import dev.samovar.problem.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The kinds of one thing, such as all the steps. A kind's name comes from its class and not from an annotation, so
 * that finding one kind neither inspects nor initialises the others.
 */
public final class Catalog<T> {
    /** Where a kind's options stand. */
    public enum Shape {
        /** Under the kind's name: {@code {dedup: {by: a}}}. */
        NESTED,
        /** Beside the kind's name, which is an option too: {@code {csv: a.csv, header: false}}. */
        FLAT
    }

    private static final List<String> SUFFIXES = List.of("Source", "Target", "Step", "Task");

    private final Class<T> type;
    private final String noun;
    private final Shape shape;
    private final Map<String, Class<? extends T>> kinds = new LinkedHashMap<>();

    public Catalog(Class<T> type, String noun, Shape shape, List<? extends Class<? extends T>> kinds) {
        this.type = type;
        this.noun = noun;
        this.shape = shape;
        for (Class<? extends T> kind : kinds) {
            if (this.kinds.put(nameOf(kind), kind) != null) {
                throw new IllegalArgumentException("two kinds of " + noun + " are called " + nameOf(kind));
            }
        }
    }

    /** {@code DropMissing} is {@code drop-missing}, and {@code SqlFileTarget} is {@code sql-file}. */
    public static String nameOf(Class<?> kind) {
        String name = kind.getSimpleName();
        for (String suffix : SUFFIXES) {
            if (name.endsWith(suffix) && !name.equals(suffix)) {
                return Names.kebab(name.substring(0, name.length() - suffix.length()));
            }
        }
        return Names.kebab(name);
    }

    public Class<T> type() {
        return type;
    }

    public String noun() {
        return noun;
    }

    public Shape shape() {
        return shape;
    }

    public List<String> names() {
        return List.copyOf(kinds.keySet());
    }

    public List<Class<? extends T>> kinds() {
        return List.copyOf(kinds.values());
    }

    /** The kind of this name, or null. */
    public @Nullable Class<? extends T> find(String name) {
        return kinds.get(name);
    }

    /** The kind of this name, or a mistake that lists the kinds. */
    public Class<? extends T> get(String name, Place place) {
        Class<? extends T> kind = find(name);
        if (kind == null) {
            String remedy = SyntaxAdvice.punctuation(name);
            throw new Mistake(
                    place,
                    "there is no " + noun + " " + Words.quote(name) + ". The " + noun + "s are "
                            + String.join(", ", names()) + ".",
                    remedy.isEmpty() ? Synonyms.didYouMean(name, names()) : remedy);
        }
        return kind;
    }

    static Catalog<?> of(Class<?> type, List<Catalog<?>> catalogs) {
        for (Catalog<?> catalog : catalogs) {
            if (catalog.type == type) {
                return catalog;
            }
        }
        throw new IllegalArgumentException("no catalog lists the kinds of " + type.getName());
    }
}
