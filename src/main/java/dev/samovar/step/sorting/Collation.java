package dev.samovar.step.sorting;

/** How text is compared. */
public enum Collation {
    CODE_POINT,
    ZH
}
