package dev.jarferry.linker;

import dev.jarferry.runtime.RuntimeJar;
import dev.jarferry.runtime.classes.ClassShape;
import dev.jarferry.runtime.classes.Names;
import org.jspecify.annotations.Nullable;

/** A class and where it comes from: the set, the runtime or, with neither, the JDK. */
public record Loaded(ClassShape shape, @Nullable SetJar setJar, @Nullable RuntimeJar runtimeJar) {
  public String name() {
    return shape.name();
  }

  boolean isOfJdk() {
    return setJar == null && runtimeJar == null;
  }

  /** A set has a class loader of its own, so it shares no package with the runtime. */
  boolean sharesPackageWith(Loaded other) {
    return (setJar == null) == (other.setJar == null)
        && Names.packageOf(name()).equals(Names.packageOf(other.name()));
  }
}
