package io.klamm.metrics.publish;

import com.google.common.primitives.Primitives;
import io.klamm.core.text.UserText;
import java.util.Map;
import java.util.function.Supplier;
import javax.management.Attribute;
import javax.management.AttributeList;
import javax.management.AttributeNotFoundException;
import javax.management.DynamicMBean;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanInfo;
import javax.management.ReflectionException;
import org.jspecify.annotations.Nullable;

/** A read-only MBean. It keeps no description of itself, since there may be very many. Any thread may call it. */
final class Bean implements DynamicMBean {
    private static final MBeanInfo UNDESCRIBED = describe(new MBeanAttributeInfo[0]);

    private final Supplier<Map<String, Supplier<Object>>> attributes;
    private final Runnable onRead;
    private volatile @Nullable Thread registrar = Thread.currentThread();

    /** The thread that makes it registers it. */
    Bean(Supplier<Map<String, Supplier<Object>>> attributes, Runnable onRead) {
        this.attributes = attributes;
        this.onRead = onRead;
    }

    /** Until then, the server's own look at it is no read, and must not evaluate a gauge. */
    void registered() {
        registrar = null;
    }

    @Override
    public Object getAttribute(String name) throws AttributeNotFoundException {
        onRead.run();
        Supplier<Object> value = attributes.get().get(name);
        if (value == null) {
            throw new AttributeNotFoundException("This metric has no attribute " + UserText.quote(name));
        }
        return value.get();
    }

    @Override
    public AttributeList getAttributes(String[] names) {
        onRead.run();
        Map<String, Supplier<Object>> all = attributes.get();
        AttributeList found = new AttributeList();
        for (String name : names) {
            Supplier<Object> value = all.get(name);
            if (value != null) {
                found.add(new Attribute(name, value.get()));
            }
        }
        return found;
    }

    @Override
    public MBeanInfo getMBeanInfo() {
        if (Thread.currentThread().equals(registrar)) {
            return UNDESCRIBED;
        }
        onRead.run();
        return describe(attributes.get().entrySet().stream()
                .map(each -> new MBeanAttributeInfo(
                        each.getKey(), typeOf(each.getValue().get()), each.getKey(), true, false, false))
                .toArray(MBeanAttributeInfo[]::new));
    }

    private static String typeOf(Object value) {
        return Primitives.unwrap(value.getClass()).getName();
    }

    private static MBeanInfo describe(MBeanAttributeInfo[] attributes) {
        return new MBeanInfo(Bean.class.getName(), "A metric of a Klamm broker", attributes, null, null, null);
    }

    @Override
    public void setAttribute(Attribute attribute) throws AttributeNotFoundException {
        throw new AttributeNotFoundException("A metric's attributes are read-only");
    }

    @Override
    public AttributeList setAttributes(AttributeList wanted) {
        return new AttributeList();
    }

    @Override
    public Object invoke(String operation, Object[] arguments, String[] signature) throws ReflectionException {
        throw new ReflectionException(new NoSuchMethodException(operation), "A metric has no operations");
    }
}
