using System.Xml.Linq;
using System.Collections.Genric; // CS0234
using System.Math; // CS0138

namespace Fruit
{
    class Orange { }
}

namespace Colour
{
    class Orange { }
}

namespace Market
{
    using Fruit;
    using Colour;
    using Stall = Fruit.Orange;
    using Produce = Fruit;

    class Stall { }

    class Kiosk : Stall { } // CS0576

    class Basket
    {
        Orange either; // CS0104
        Produce::Orange chosen;
        Nowhere::Orange lost; // CS0432
        Fruit space; // CS0118
        Strnig misspelt; // CS0246
        var inferred; // CS0825
    }

    class Basket { } // CS0101
}
