package dev.jarferry.runtime;

import static java.util.stream.Collectors.joining;

import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * What other classes can link against.
 *
 * @param supertypes the superclass, if any, then the interfaces
 * @param members each as {@link #member} writes it
 */
public record ClassShape(
    String name, boolean isInterface, List<String> supertypes, Set<String> members) {
  public static final String STATIC = "static ";

  private static final String CLASS = "class";
  private static final String INTERFACE = "interface";
  private static final int MAJOR_VERSION_OFFSET = 6;

  public static String member(boolean isStatic, String name, String descriptor) {
    return (isStatic ? STATIC : "") + name + " " + descriptor;
  }

  /** Scala's lambda bodies are public, but they are many and nobody's API. */
  public static boolean isLambdaBody(String member) {
    return member.contains("$anonfun$");
  }

  /** A reader even for a class file that is newer than ASM knows; it changes {@code bytes}. */
  public static ClassReader reader(byte[] bytes) {
    ByteBuffer header = ByteBuffer.wrap(bytes);
    if (header.getInt(0) != 0xCAFEBABE) {
      throw new IllegalArgumentException("not a class file");
    }
    header.putShort(
        MAJOR_VERSION_OFFSET, (short) Math.min(header.getShort(MAJOR_VERSION_OFFSET), Opcodes.V21));
    return new ClassReader(bytes);
  }

  /** The oldest Java that loads a class file. */
  public static int javaOf(byte[] bytes) {
    return ByteBuffer.wrap(bytes).getShort(MAJOR_VERSION_OFFSET) - (Opcodes.V1_8 - 8);
  }

  public static ClassShape read(ClassReader reader, boolean withPrivate) {
    Set<String> members = new LinkedHashSet<>();
    reader.accept(
        new ClassVisitor(Opcodes.ASM9) {
          @Override
          public @Nullable FieldVisitor visitField(
              int access, String name, String descriptor, String signature, Object value) {
            add(access, name, descriptor);
            return null;
          }

          @Override
          public @Nullable MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] exceptions) {
            add(access, name, descriptor);
            return null;
          }

          private void add(int access, String name, String descriptor) {
            if (withPrivate || ((access & Opcodes.ACC_PRIVATE) == 0 && !isLambdaBody(name))) {
              members.add(member((access & Opcodes.ACC_STATIC) != 0, name, descriptor));
            }
          }
        },
        ClassReader.SKIP_CODE | ClassReader.SKIP_DEBUG);
    return new ClassShape(
        reader.getClassName(),
        (reader.getAccess() & Opcodes.ACC_INTERFACE) != 0,
        Stream.concat(Stream.ofNullable(reader.getSuperName()), Stream.of(reader.getInterfaces()))
            .toList(),
        members);
  }

  /** Reads a line of a fingerprint. */
  public static ClassShape parse(String line) {
    List<String> fields = List.of(line.split("\t", -1));
    return new ClassShape(
        fields.get(0),
        fields.get(1).equals(INTERFACE),
        fields.get(2).isEmpty() ? List.of() : List.of(fields.get(2).split(";", -1)),
        new HashSet<>(fields.subList(3, fields.size())));
  }

  /** This as a line of a fingerprint: name, kind, supertypes and members, between tabs. */
  public String line() {
    return Stream.concat(
            Stream.of(name, isInterface ? INTERFACE : CLASS, String.join(";", supertypes)),
            members.stream())
        .map(field -> field.replace('\t', '?').replace('\n', '?'))
        .collect(joining("\t", "", "\n"));
  }
}
