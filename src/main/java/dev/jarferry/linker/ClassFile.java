package dev.jarferry.linker;

import dev.jarferry.linker.Use.Expecting;
import dev.jarferry.runtime.ClassShape;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * One of a set's classes.
 *
 * @param uses all that it needs from other classes
 * @param users for each use, the first method with it; empty for the declaration of the class
 */
public record ClassFile(
    ClassShape shape, int java, boolean hasNativeMethods, List<Use> uses, List<String> users) {
  /** Code that catches one of these expects that something may be absent. */
  private static final Set<String> GUARDS =
      Stream.of(
              LinkageError.class,
              NoClassDefFoundError.class,
              NoSuchMethodError.class,
              NoSuchFieldError.class,
              IncompatibleClassChangeError.class,
              UnsupportedClassVersionError.class,
              ClassNotFoundException.class)
          .map(Type::getInternalName)
          .collect(Collectors.toUnmodifiableSet());

  /** {@code canonical} lets all classes share one copy of each use. */
  public static ClassFile read(byte[] bytes, UnaryOperator<Use> canonical) {
    int java = ClassShape.javaOf(bytes);
    ClassReader reader = ClassShape.reader(bytes);
    ClassShape shape = ClassShape.read(reader, true);
    Scanner scanner = new Scanner(shape, canonical);
    for (String supertype : shape.supertypes()) {
      boolean isClass = supertype.equals(reader.getSuperName());
      scanner.add(new Use(supertype, "", isClass ? Expecting.CLASS : Expecting.INTERFACE));
    }
    reader.accept(scanner, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
    return new ClassFile(
        shape,
        java,
        scanner.hasNativeMethods,
        List.copyOf(scanner.uses.keySet()),
        List.copyOf(scanner.uses.values()));
  }

  private static final class Scanner extends ClassVisitor {
    private final ClassShape self;
    private final UnaryOperator<Use> canonical;
    private final Map<Use, String> uses = new LinkedHashMap<>();
    private boolean hasNativeMethods;
    private String method = "";
    private int openGuards;

    Scanner(ClassShape self, UnaryOperator<Use> canonical) {
      super(Opcodes.ASM9);
      this.self = self;
      this.canonical = canonical;
    }

    @Override
    public MethodVisitor visitMethod(
        int access, String name, String descriptor, String signature, String[] exceptions) {
      hasNativeMethods |= (access & Opcodes.ACC_NATIVE) != 0;
      method = name;
      openGuards = 0;
      return new Code();
    }

    private void add(Use use) {
      if (use.owner().startsWith("[")) {
        addType(Type.getType(use.owner()).getElementType());
      } else if (mayFail(use.owner()) && !isOwn(use) && !uses.containsKey(use)) {
        uses.put(canonical.apply(use), method);
      }
    }

    private void add(
        String owner, boolean isStatic, String name, String type, Expecting expecting) {
      if (mayFail(owner)) {
        add(new Use(owner, ClassShape.member(isStatic, name, type), expecting));
      }
    }

    private boolean mayFail(String owner) {
      return openGuards == 0 && !owner.startsWith("java/");
    }

    private boolean isOwn(Use use) {
      return use.owner().equals(self.name())
          && (use.member().isEmpty() || self.members().contains(use.member()));
    }

    private void addType(Type type) {
      if (type.getSort() == Type.OBJECT || type.getSort() == Type.ARRAY) {
        add(Use.of(type.getInternalName()));
      }
    }

    private final class Code extends MethodVisitor {
      private final Map<Label, Integer> guardChanges = new HashMap<>();

      Code() {
        super(Opcodes.ASM9);
      }

      @Override
      public void visitTryCatchBlock(Label start, Label end, Label handler, @Nullable String type) {
        if (type != null && GUARDS.contains(type)) {
          guardChanges.merge(start, 1, Integer::sum);
          guardChanges.merge(end, -1, Integer::sum);
        } else if (type != null) {
          add(Use.of(type));
        }
      }

      @Override
      public void visitLabel(Label label) {
        openGuards += guardChanges.getOrDefault(label, 0);
      }

      @Override
      public void visitTypeInsn(int opcode, String type) {
        add(Use.of(type));
      }

      @Override
      public void visitMultiANewArrayInsn(String descriptor, int dimensions) {
        add(Use.of(descriptor));
      }

      @Override
      public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
        boolean isStatic = opcode == Opcodes.GETSTATIC || opcode == Opcodes.PUTSTATIC;
        add(owner, isStatic, name, descriptor, Expecting.EITHER);
      }

      @Override
      public void visitMethodInsn(
          int opcode, String owner, String name, String descriptor, boolean isInterface) {
        add(
            owner,
            opcode == Opcodes.INVOKESTATIC,
            name,
            descriptor,
            isInterface ? Expecting.INTERFACE : Expecting.CLASS);
      }

      @Override
      public void visitInvokeDynamicInsn(
          String name, String descriptor, Handle bootstrap, Object... arguments) {
        addType(Type.getReturnType(descriptor));
        visitLdcInsn(bootstrap);
        Stream.of(arguments).forEach(this::visitLdcInsn);
      }

      @Override
      public void visitLdcInsn(Object value) {
        if (value instanceof Type type) {
          addType(type);
        } else if (value instanceof Handle handle) {
          boolean isStatic =
              handle.getTag() == Opcodes.H_INVOKESTATIC
                  || handle.getTag() == Opcodes.H_GETSTATIC
                  || handle.getTag() == Opcodes.H_PUTSTATIC;
          add(handle.getOwner(), isStatic, handle.getName(), handle.getDesc(), Expecting.EITHER);
        }
      }
    }
  }
}
