package io.klamm.integration.configs;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * What the code of one class mentions. A member is written as {@code io/klamm/config/LogConfig.logDirs}.
 *
 * @param uses the fields that each method reads and the methods that it calls or refers to
 */
record ClassFacts(SetMultimap<String, String> uses, Set<String> strings) {
    static ClassFacts of(String internalName) {
        ClassFacts facts = new ClassFacts(HashMultimap.create(), new HashSet<>());
        try (InputStream in = ClassFacts.class.getResourceAsStream("/" + internalName + ".class")) {
            ClassVisitor visitor = new ClassVisitor(Opcodes.ASM9) {
                @Override
                public MethodVisitor visitMethod(
                        int access, String name, String type, String generic, String[] thrown) {
                    return facts.new Mentions(internalName + "." + name);
                }
            };
            new ClassReader(in).accept(visitor, ClassReader.SKIP_DEBUG);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return facts;
    }

    static String ownerOf(String member) {
        return member.substring(0, member.indexOf('.'));
    }

    private final class Mentions extends MethodVisitor {
        private final String method;

        Mentions(String method) {
            super(Opcodes.ASM9);
            this.method = method;
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String name, String type, boolean ofInterface) {
            uses.put(method, owner + "." + name);
        }

        @Override
        public void visitFieldInsn(int opcode, String owner, String name, String type) {
            if (opcode == Opcodes.GETFIELD || opcode == Opcodes.GETSTATIC) {
                uses.put(method, owner + "." + name);
            }
        }

        @Override
        public void visitLdcInsn(Object constant) {
            if (constant instanceof String text) {
                strings.add(text);
            } else if (constant instanceof org.objectweb.asm.Type type) {
                uses.put(method, type.getInternalName() + ".class");
            }
        }

        /** A record's {@code equals} and {@code toString} name every component, which is no use of any. */
        @Override
        public void visitInvokeDynamicInsn(String name, String type, Handle bootstrap, Object... arguments) {
            for (Object argument : arguments) {
                if (argument instanceof Handle target && target.getTag() != Opcodes.H_GETFIELD) {
                    uses.put(method, target.getOwner() + "." + target.getName());
                }
            }
        }
    }
}
