import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SUPER;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.F_NEW;
import static org.objectweb.asm.Opcodes.H_INVOKESTATIC;
import static org.objectweb.asm.Opcodes.H_NEWINVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Replaces clide's lambdas with plain classes, and its records' {@code equals} and {@code hashCode} with plain code. The
 * JVM would link each on its first use in every process, archive or not, which was a quarter of a short command's work.
 * The build runs it as {@code java Desugarer.java JAR}.
 */
@SuppressWarnings("DefaultPackage") // It is run from its source.
final class Desugarer {
    private static final Type OBJECT = Type.getType(Object.class);
    private static final Type OBJECTS = Type.getType(Objects.class);
    private static final Map<Type, Type> BOXES = Map.of(
            Type.BOOLEAN_TYPE, Type.getType(Boolean.class),
            Type.BYTE_TYPE, Type.getType(Byte.class),
            Type.CHAR_TYPE, Type.getType(Character.class),
            Type.SHORT_TYPE, Type.getType(Short.class),
            Type.INT_TYPE, Type.getType(Integer.class),
            Type.LONG_TYPE, Type.getType(Long.class),
            Type.FLOAT_TYPE, Type.getType(Float.class),
            Type.DOUBLE_TYPE, Type.getType(Double.class));

    private final Map<String, ClassNode> classes = new TreeMap<>();

    public static void main(String[] arguments) throws IOException {
        Desugarer desugarer = new Desugarer();
        try (FileSystem jar = FileSystems.newFileSystem(Path.of(arguments[0]))) {
            try (Stream<Path> files = Files.walk(jar.getPath("dev/clide"))) {
                for (Path file :
                        files.filter(path -> path.toString().endsWith(".class")).toList()) {
                    ClassNode node = new ClassNode();
                    new ClassReader(Files.readAllBytes(file)).accept(node, 0);
                    desugarer.classes.put(node.name, node);
                }
            }
            List.copyOf(desugarer.classes.values()).forEach(desugarer::desugar);
            for (ClassNode node : desugarer.classes.values()) {
                ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
                node.accept(writer);
                Files.write(jar.getPath(node.name + ".class"), writer.toByteArray());
            }
        }
    }

    /** A static call takes and leaves what the dynamic one did, so the caller's stack map frames still hold. */
    private void desugar(ClassNode host) {
        int lambdas = 0;
        for (MethodNode method : List.copyOf(host.methods)) {
            for (AbstractInsnNode instruction : method.instructions.toArray()) {
                if (!(instruction instanceof InvokeDynamicInsnNode site)) {
                    continue;
                }
                String bootstrap = site.bsm.getOwner() + "." + site.bsm.getName();
                if (bootstrap.equals("java/lang/invoke/LambdaMetafactory.metafactory")) {
                    String name = host.name + "$$Lambda" + ++lambdas;
                    addLambda(name, host, site);
                    method.instructions.set(site, new MethodInsnNode(INVOKESTATIC, name, "of", site.desc));
                } else if (bootstrap.equals("java/lang/runtime/ObjectMethods.bootstrap")
                        && !site.name.equals("toString")) {
                    host.methods.remove(method);
                    addRecordMethod(host, method, site);
                }
            }
        }
    }

    private void addLambda(String name, ClassNode host, InvokeDynamicInsnNode site) {
        ClassNode lambda = new ClassNode();
        String[] implemented = {Type.getReturnType(site.desc).getInternalName()};
        lambda.visit(
                host.version, ACC_FINAL | ACC_SUPER | ACC_SYNTHETIC, name, null, OBJECT.getInternalName(), implemented);
        // The body is private to the nest.
        lambda.visitNestHost(Objects.requireNonNullElse(host.nestHostClass, host.name));
        classes.get(lambda.nestHostClass).visitNestMember(name);
        classes.put(name, lambda);
        addFactory(lambda, site);
        addForwarder(lambda, site);
    }

    private static void addFactory(ClassNode lambda, InvokeDynamicInsnNode site) {
        Type self = Type.getObjectType(lambda.name);
        Type[] captured = Type.getArgumentTypes(site.desc);
        Method constructor = new Method("<init>", Type.VOID_TYPE, captured);
        GeneratorAdapter code = addMethod(lambda, ACC_PRIVATE, constructor);
        code.loadThis();
        code.invokeConstructor(OBJECT, Method.getMethod("void <init>()"));
        for (int at = 0; at < captured.length; at++) {
            lambda.visitField(ACC_PRIVATE | ACC_FINAL, "captured" + at, captured[at].getDescriptor(), null, null);
            code.loadThis();
            code.loadArg(at);
            code.putField(self, "captured" + at, captured[at]);
        }
        code.returnValue();

        // As in the JVM, a lambda that captures nothing has one instance.
        boolean shared = captured.length == 0;
        Method factory = new Method("of", site.desc);
        code = addMethod(lambda, ACC_STATIC, shared ? Method.getMethod("void <clinit>()") : factory);
        code.newInstance(self);
        code.dup();
        code.loadArgs();
        code.invokeConstructor(self, constructor);
        if (shared) {
            lambda.visitField(ACC_PRIVATE | ACC_STATIC | ACC_FINAL, "INSTANCE", self.getDescriptor(), null, null);
            code.putStatic(self, "INSTANCE", self);
            code.returnValue();
            code = addMethod(lambda, ACC_STATIC, factory);
            code.getStatic(self, "INSTANCE", self);
        }
        code.returnValue();
    }

    /** The interface's method, which passes the captured values and its own arguments to the body. */
    private static void addForwarder(ClassNode lambda, InvokeDynamicInsnNode site) {
        Type erased = (Type) site.bsmArgs[0];
        Handle body = (Handle) site.bsmArgs[1];
        Type instantiated = (Type) site.bsmArgs[2];
        Type owner = Type.getObjectType(body.getOwner());
        List<Type> wanted = new ArrayList<>(List.of(Type.getArgumentTypes(body.getDesc())));
        Type returned = Type.getReturnType(body.getDesc());
        GeneratorAdapter code = addMethod(lambda, ACC_PUBLIC, new Method(site.name, erased.getDescriptor()));
        int opcode = INVOKESTATIC;
        if (body.getTag() == H_NEWINVOKESPECIAL) {
            opcode = INVOKESPECIAL;
            returned = owner;
            code.newInstance(owner);
            code.dup();
        } else if (body.getTag() != H_INVOKESTATIC) {
            opcode = body.isInterface() ? INVOKEINTERFACE : INVOKEVIRTUAL;
            wanted.add(0, owner);
        }
        Type[] captured = Type.getArgumentTypes(site.desc);
        for (int at = 0; at < captured.length; at++) {
            code.loadThis();
            code.getField(Type.getObjectType(lambda.name), "captured" + at, captured[at]);
        }
        for (int at = 0; at < erased.getArgumentCount(); at++) {
            code.loadArg(at);
            Type given = instantiated.getArgumentTypes()[at];
            convert(code, erased.getArgumentTypes()[at], given);
            Type parameter = wanted.get(captured.length + at);
            if (BOXES.containsKey(given) || BOXES.containsKey(parameter)) {
                convert(code, given, parameter);
            }
        }
        code.visitMethodInsn(opcode, body.getOwner(), body.getName(), body.getDesc(), body.isInterface());
        if (!erased.getReturnType().equals(Type.VOID_TYPE)) {
            convert(code, returned, erased.getReturnType());
        }
        code.returnValue();
    }

    /** The adaptations that {@code LambdaMetafactory} specifies. */
    private static void convert(GeneratorAdapter code, Type from, Type to) {
        if (from.equals(to)) {
            return;
        }
        if (BOXES.containsKey(from) && BOXES.containsKey(to)) {
            code.cast(from, to);
        } else if (BOXES.containsKey(from)) {
            code.valueOf(from);
        } else if (from.equals(BOXES.get(Type.CHAR_TYPE)) && BOXES.containsKey(to)) {
            code.unbox(Type.CHAR_TYPE);
            code.cast(Type.CHAR_TYPE, to);
        } else if (BOXES.containsKey(to)) {
            code.unbox(to);
        } else {
            code.checkCast(to);
        }
    }

    /** Both give what {@code ObjectMethods} would. */
    private static void addRecordMethod(ClassNode record, MethodNode replaced, InvokeDynamicInsnNode site) {
        Type self = Type.getObjectType(record.name);
        GeneratorAdapter code = addMethod(record, replaced.access, new Method(replaced.name, replaced.desc));
        List<Handle> fields =
                Stream.of(site.bsmArgs).skip(2).map(Handle.class::cast).toList();
        if (site.name.equals("hashCode")) {
            hashFields(code, self, fields);
        } else {
            compareFields(code, self, fields);
        }
    }

    private static void hashFields(GeneratorAdapter code, Type self, List<Handle> fields) {
        code.push(0);
        for (Handle field : fields) {
            Type type = Type.getType(field.getDesc());
            code.push(31);
            code.math(GeneratorAdapter.MUL, Type.INT_TYPE);
            code.loadThis();
            code.getField(self, field.getName(), type);
            Type[] hashed = {BOXES.containsKey(type) ? type : OBJECT};
            code.invokeStatic(BOXES.getOrDefault(type, OBJECTS), new Method("hashCode", Type.INT_TYPE, hashed));
            code.math(GeneratorAdapter.ADD, Type.INT_TYPE);
        }
        code.returnValue();
    }

    private static void compareFields(GeneratorAdapter code, Type self, List<Handle> fields) {
        Label same = new Label();
        Label different = new Label();
        code.loadThis();
        code.loadArg(0);
        code.ifCmp(OBJECT, GeneratorAdapter.EQ, same);
        code.loadArg(0);
        code.instanceOf(self);
        code.ifZCmp(GeneratorAdapter.EQ, different);
        for (Handle field : fields) {
            Type type = Type.getType(field.getDesc());
            code.loadThis();
            code.getField(self, field.getName(), type);
            code.loadArg(0);
            code.checkCast(self);
            code.getField(self, field.getName(), type);
            if (BOXES.containsKey(type)) {
                code.invokeStatic(BOXES.get(type), new Method("compare", Type.INT_TYPE, new Type[] {type, type}));
                code.ifZCmp(GeneratorAdapter.NE, different);
            } else {
                code.invokeStatic(OBJECTS, Method.getMethod("boolean equals(Object, Object)"));
                code.ifZCmp(GeneratorAdapter.EQ, different);
            }
        }
        for (Label outcome : List.of(same, different)) {
            code.mark(outcome);
            code.visitFrame(
                    F_NEW, 2, new Object[] {self.getInternalName(), OBJECT.getInternalName()}, 0, new Object[0]);
            code.push(outcome.equals(same));
            code.returnValue();
        }
    }

    private static GeneratorAdapter addMethod(ClassNode owner, int access, Method method) {
        return new GeneratorAdapter(access, method, null, null, owner);
    }
}
