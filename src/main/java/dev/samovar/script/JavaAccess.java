package dev.samovar.script;

/** Whether the project lets its scripts use Java classes, and where they are found. */
public record JavaAccess(boolean allowed, ClassLoader classes) {}
