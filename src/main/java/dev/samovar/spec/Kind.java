package dev.samovar.spec;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Describes a step, source, target or task. Its name comes from its class: see {@link Catalog}. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Kind {
    /** One sentence. */
    String summary();

    /** YAML, as it would stand in a route. */
    String example();

    /** Further paragraphs, in Markdown. */
    String details() default "";
}
