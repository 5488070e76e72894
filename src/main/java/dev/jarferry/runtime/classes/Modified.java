package dev.jarferry.runtime.classes;

import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PROTECTED;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;

/**
 * A field of a fingerprint's line with the modifiers before it. Public is the default, and has no
 * word.
 */
record Modified(int access, String text) {
  private static final String PROTECTED = "protected ";
  private static final String PACKAGE = "package ";
  private static final String FINAL = "final ";
  private static final String ABSTRACT = "abstract ";

  static Modified parse(String field) {
    int access = ACC_PUBLIC;
    int at = 0;
    if (isModifier(field, PROTECTED, at)) {
      access = ACC_PROTECTED;
      at = PROTECTED.length();
    } else if (isModifier(field, PACKAGE, at)) {
      access = 0;
      at = PACKAGE.length();
    }
    if (isModifier(field, FINAL, at)) {
      access |= ACC_FINAL;
      at += FINAL.length();
    } else if (isModifier(field, ABSTRACT, at)) {
      access |= ACC_ABSTRACT;
      at += ABSTRACT.length();
    }
    return new Modified(access, field.substring(at));
  }

  /** Other languages can call a member "final"; then only its descriptor follows the word. */
  private static boolean isModifier(String field, String word, int at) {
    int next = at + word.length();
    return field.startsWith(word, at)
        && (field.indexOf(' ', next) > 0 || Character.isLowerCase(field.charAt(next)));
  }

  @Override
  public String toString() {
    String visibility = has(ACC_PROTECTED) ? PROTECTED : PACKAGE;
    return (has(ACC_PUBLIC) ? "" : visibility)
        + (has(ACC_FINAL) ? FINAL : "")
        + (has(ACC_ABSTRACT) && !has(ACC_FINAL) ? ABSTRACT : "")
        + text;
  }

  private boolean has(int flag) {
    return (access & flag) != 0;
  }
}
