package dev.jarferry.linker;

import dev.jarferry.runtime.ClassShape;
import dev.jarferry.runtime.Names;

/**
 * A class, or one of its members, that some code needs.
 *
 * @param member empty for the class itself
 */
public record Use(String owner, String member, Expecting expecting) {
  /** What the owner was when the code was compiled, where the JVM insists on the same. */
  public enum Expecting {
    CLASS,
    INTERFACE,
    EITHER
  }

  public static Use of(String type) {
    return new Use(type, "", Expecting.EITHER);
  }

  // Written out because a check hashes a million of these, mostly before the JIT has warmed up.
  @Override
  public int hashCode() {
    return owner.hashCode() * 31 + member.hashCode();
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Use use
        && expecting == use.expecting
        && member.equals(use.member)
        && owner.equals(use.owner);
  }

  public boolean fits(ClassShape shape) {
    return expecting == Expecting.EITHER
        || shape.isInterface() == (expecting == Expecting.INTERFACE);
  }

  public String describe() {
    return member.isEmpty()
        ? (expecting == Expecting.INTERFACE ? "interface " : "class ") + Names.dotted(owner)
        : Names.describe(owner, member);
  }
}
