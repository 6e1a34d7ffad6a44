package dev.samovar.expression;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Makes a static method of a {@link Family} a function. Its name is the method's, with underscores for capitals. */
@Retention(RetentionPolicy.RUNTIME)
@java.lang.annotation.Target(ElementType.METHOD)
@interface Usage {
    /** The parameters, which also say how many arguments a call may have: {@code a, b[, c]} or {@code a, …}. */
    String takes();

    String does();

    /** A call without columns. The tests run it. */
    String example();

    /** The example's result, as it is written to a text file. */
    String gives();
}
