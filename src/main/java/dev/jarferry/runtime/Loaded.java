package dev.jarferry.runtime;

import org.jspecify.annotations.Nullable;

/** A class and where it comes from: the set, the runtime or, with neither, the JDK. */
record Loaded(ClassShape shape, @Nullable SetJar setJar, @Nullable RuntimeJar runtimeJar) {
  String name() {
    return shape.name();
  }
}
