package dev.jarferry.linker;

import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PROTECTED;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import dev.jarferry.linker.Hierarchy.Lineage;
import dev.jarferry.linker.Linkage.Site;
import dev.jarferry.linker.Use.Action;
import dev.jarferry.runtime.classes.ClassShape;
import dev.jarferry.runtime.classes.Names;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * The JVM's rules for using a class or a member: sections 5.3.5, 5.4.3, 5.4.4 and 4.10 of its
 * specification.
 */
final class UseRules {
  private final Hierarchy hierarchy;
  private final Consumer<Violation> violations;
  private final Consumer<Site> missingClasses;

  UseRules(Hierarchy hierarchy, Consumer<Violation> violations, Consumer<Site> missingClasses) {
    this.missingClasses = missingClasses;
    this.hierarchy = hierarchy;
    this.violations = violations;
  }

  /** Reports what {@code caller} may not do, and says whether every class may do it. */
  boolean check(Site site, Lineage caller, Lineage owner) {
    Use use = site.use();
    ClassShape shape = owner.self().shape();
    if (!shape.is(ACC_PUBLIC) && !owner.self().sharesPackageWith(caller.self())) {
      return refuse(
          new Site(site.jar(), site.className(), site.method(), Use.of(use.owner())),
          "is not public",
          owner.self());
    }
    if (use.action() == Action.CREATE && shape.is(ACC_ABSTRACT)) {
      return refuse(site, "is of an abstract class", owner.self());
    }
    if (use.action() == Action.INHERIT) {
      if (shape.is(ACC_FINAL)) {
        refuse(site, "is final", owner.self());
      } else if (shape.permitted() != null && !shape.permitted().contains(site.className())) {
        refuse(site, "is sealed", owner.self());
      }
      return false;
    }
    return (use.member().isEmpty() || checkMember(site, caller, owner)) && shape.is(ACC_PUBLIC);
  }

  private boolean checkMember(Site site, Lineage caller, Lineage owner) {
    Use use = site.use();
    Loaded declarer = resolve(owner, use.member()).orElse(null);
    if (declarer == null) {
      return true;
    }
    int access = declarer.shape().members().getOrDefault(use.member(), 0);
    boolean isMethod = use.member().indexOf('(') >= 0;
    if (isMethod
        && (access & ACC_STATIC) != 0
        && declarer.shape().isInterface()
        && !declarer.name().equals(use.owner())) {
      return refuse(site, "is in an interface, from which it is not inherited", declarer);
    }
    if (use.action() == Action.WRITE && (access & ACC_FINAL) != 0) {
      return refuse(site, "is final", declarer);
    }
    if (use.action() == Action.CALL_SUPER
        && (access & ACC_ABSTRACT) != 0
        && hierarchy.implementationsOf(owner, use.member()).isEmpty()
        && owner.absent().isEmpty()) {
      return refuse(site, "is abstract", declarer);
    }
    if ((access & ACC_PUBLIC) != 0) {
      return true;
    }
    if ((access & ACC_PRIVATE) != 0) {
      return refuse(site, "is private", declarer);
    }
    boolean inherited =
        (access & ACC_PROTECTED) != 0
            && use.action() != Action.CREATE
            && (caller.includes(declarer.name()) || !caller.absent().isEmpty());
    if (!inherited && !declarer.sharesPackageWith(caller.self())) {
      refuse(site, "is not public", declarer);
    }
    return false;
  }

  /** Reports a value that is not of the type for which {@code caller} takes it. */
  void check(Handover handover, SetJar jar, Lineage caller) {
    boolean sameType = handover.from().equals(handover.to());
    if (sameType && !caller.includes(handover.to())) {
      return;
    }
    Lineage from =
        hierarchy.of(handover.from()).filter(type -> type.absent().isEmpty()).orElse(null);
    Lineage to = hierarchy.of(handover.to()).orElse(null);
    String name = caller.self().name();
    if (from == null || to == null) {
      // The verifier loads the wanted type, and unless that is an interface, the value's too.
      String loaded = to == null ? handover.to() : handover.from();
      if ((to == null || !to.self().shape().isInterface())
          && !loaded.startsWith("[")
          && hierarchy.of(loaded).isEmpty()) {
        missingClasses.accept(new Site(jar, name, handover.method(), Use.of(loaded)));
      }
      return;
    }
    if (!from.includes(handover.to())) {
      // The verifier lets anything pass for an interface; only a call on the wrong object fails.
      if (handover.isExact() || !to.self().shape().isInterface()) {
        refuse(
            new Site(jar, name, handover.method(), Use.of(handover.from())),
            "is not a " + Names.dotted(handover.to()),
            from.firstOutside(jar));
      }
    } else if (caller.includes(handover.to()) && !from.includes(name)) {
      resolve(to, handover.member())
          .filter(
              declarer ->
                  declarer.shape().declares(handover.member(), ACC_PROTECTED)
                      && !declarer.sharesPackageWith(caller.self()))
          .ifPresent(
              declarer ->
                  refuse(
                      new Site(
                          jar, name, handover.method(), Use.of(handover.to(), handover.member())),
                      "is not public",
                      declarer));
    }
  }

  /** What a superclass declares comes before what an interface does. */
  private static Optional<Loaded> resolve(Lineage owner, String member) {
    Optional<Loaded> nearest = owner.declarerOf(member);
    if (nearest.isEmpty()
        || !nearest.get().shape().isInterface()
        || owner.self().shape().isInterface()) {
      return nearest;
    }
    return owner.classes().stream()
        .filter(type -> type.shape().declares(member))
        .findFirst()
        .or(() -> nearest);
  }

  private boolean refuse(Site site, String problem, Loaded culprit) {
    violations.accept(new Violation(site, problem, culprit));
    return false;
  }
}
